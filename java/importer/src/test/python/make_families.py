"""Writes the fixtures in checkpoints/families with transformers 4.57.

Each is a tiny token classifier with random weights, and the pieces and logits that it gives.
"""

import io
import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import sentencepiece
import torch
from huggingface_reference import describe
from transformers import AutoConfig, AutoModelForTokenClassification, AutoTokenizer

CHECKPOINTS = Path(__file__).parents[1] / "resources" / "checkpoints"
OUT = CHECKPOINTS / "families"
TAGS = ["O", "B-PER", "I-PER", "B-ORG", "I-ORG"]
TEXTS = [
    "Anna Kowalska works for Norda Bank in Kraków.",
    "Oslo",
    "  Two  spaces,\ta ｗide letter, 東京 and [MASK] <mask> stay odd. ",
    "Tom Reed met the board of Acme Corp in Paris and " * 2,
]
SIZES = {
    "hidden_size": 16,
    "num_attention_heads": 2,
    "num_hidden_layers": 3,
    "intermediate_size": 24,
    "max_position_embeddings": 96,
}
DEBERTA = SIZES | {"model_type": "deberta-v2", "relative_attention": True, "pooler_hidden_size": 16}
MODERN = SIZES | {"model_type": "modernbert", "local_attention": 8, "pad_token_id": 1}
ONE_LAYER = SIZES | {"num_hidden_layers": 1}
# A tokenizer is another fixture's, or the class and the settings for a SentencePiece model.
FAMILIES: dict[str, tuple[str | dict[str, Any], dict[str, Any]]] = {
    "distilbert": ("hf-bert", SIZES | {"model_type": "distilbert", "hidden_dim": 24}),
    "electra": ("hf-bert", SIZES | {"model_type": "electra", "embedding_size": 6}),
    "modernbert": ("hf-roberta", MODERN | {"global_attn_every_n_layers": 2}),
    "modernbert-biases": (
        "hf-roberta",
        MODERN
        | {f"{part}_bias": True for part in ("norm", "attention", "mlp", "classifier")}
        | {"hidden_activation": "silu", "classifier_activation": "relu"},
    ),
    "deberta-v2": (
        {"tokenizer_class": "DebertaV2Tokenizer", "do_lower_case": True, "split_by_punct": True},
        DEBERTA
        | {"max_relative_positions": 6, "pos_att_type": "c2p"}
        | {"conv_kernel_size": 3, "type_vocab_size": 2},
    ),
    "deberta-v3": (
        {"tokenizer_class": "DebertaV2Tokenizer", "model_max_length": 96},
        DEBERTA
        | {"position_buckets": 8, "pos_att_type": "p2c|c2p", "share_att_key": True}
        | {"norm_rel_ebd": "layer_norm", "position_biased_input": False},
    ),
    "xlm-roberta": (
        {"tokenizer_class": "XLMRobertaTokenizer"},
        ONE_LAYER | {"model_type": "xlm-roberta"},
    ),
    "camembert": ({}, ONE_LAYER | {"model_type": "camembert"}),
}


def write_sentencepiece(folder: Path, is_deberta: bool) -> None:
    ids = {"pad_id": 0, "bos_id": 1, "eos_id": 2, "unk_id": 3}
    names = {"pad_piece": "[PAD]", "bos_piece": "[CLS]", "eos_piece": "[SEP]", "unk_piece": "[UNK]"}
    model = io.BytesIO()
    # The usual rules would take 240 kB.
    with tempfile.NamedTemporaryFile("w", suffix=".tsv") as rules:
        rules.write("FF57\t77\n9\t20\n")
        rules.flush()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter([TEXTS[0], TEXTS[3], TEXTS[3].lower(), "wide, two odd letters"]),
            model_writer=model,
            vocab_size=70,
            hard_vocab_limit=False,
            normalization_rule_tsv=rules.name,
            user_defined_symbols=["Corp"],
            minloglevel=2,
            **(ids | names if is_deberta else {}),
        )
    name = "spm.model" if is_deberta else "sentencepiece.bpe.model"
    (folder / name).write_bytes(model.getvalue())


def write(folder: Path, pieces: str | dict[str, Any], settings: dict[str, Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    labels = {"id2label": dict(enumerate(TAGS)), "label2id": {t: i for i, t in enumerate(TAGS)}}
    config = AutoConfig.for_model(**settings, **labels)
    config.save_pretrained(folder)
    if isinstance(pieces, str):
        for name in ("tokenizer.json", "tokenizer_config.json"):
            shutil.copy(CHECKPOINTS / pieces / name, folder)
    else:
        write_sentencepiece(folder, config.model_type == "deberta-v2")
        (folder / "tokenizer_config.json").write_text(json.dumps(pieces) + "\n")
    tokenizer = AutoTokenizer.from_pretrained(folder)
    config.vocab_size = max(tokenizer.get_vocab().values()) + 1
    model = AutoModelForTokenClassification.from_config(config).eval()
    for name, values in model.named_parameters():
        is_gain = "norm" in name.lower() and name.endswith("weight")
        values.data = (torch.randn_like(values) * 0.3 + is_gain).half().float()
    sentences = [describe(text, tokenizer, None) for text in TEXTS]
    for sentence in sentences:
        logits = model(torch.tensor([sentence["input_ids"]])).logits[0]
        sentence["logits"] = logits.double().round(decimals=6).tolist()
    model.half().save_pretrained(folder)
    (folder / "expected.json").write_text(json.dumps({"sentences": sentences}) + "\n")


if __name__ == "__main__":
    torch.manual_seed(1)
    for family, recipe in FAMILIES.items():
        write(OUT / family, *recipe)
