"""Writes the fixtures in checkpoints/flair-variants with Flair 0.15.

The taggers are untrained, so their tags are often ill-formed, which tests the span rules.
"""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from flair.data import Dictionary, Sentence
from flair.embeddings import (
    FlairEmbeddings,
    PooledFlairEmbeddings,
    StackedEmbeddings,
    TransformerWordEmbeddings,
    WordEmbeddings,
)
from flair.models import LanguageModel, SequenceTagger
from flair.splitter import SegtokSentenceSplitter

CHECKPOINTS = Path(__file__).parents[1] / "resources" / "checkpoints"
OUT = CHECKPOINTS / "flair-variants"
MIXED_SCRIPTS = "Anna left Norda Bank for ΟΔΟΣ 12 in İzmir on 3 May 1999 ."
SENTENCES = [
    MIXED_SCRIPTS.split(),
    ["Oslo"],
    ["The", "𝒜", "team", "met", "New York", "in", "２０", "days"],
    ("Tom Reed met the board of Acme Corp in Paris and " * 5).split(),
]
TEXTS = [
    "Dr. Lee can't come (see Fig. 2). She's in the U.S. now! \"Why?\" he asked.",
    "Ann B. Cole wrote it (Kim et al. 2001). It has 3 km² of H₂O, at 12:30. of course.",
    "Am 3. Mai kam er.\nEr blieb\n\nNeuer Absatz... Ende.) so weit",
    "\ufeffMary\u200bAnn\u0092s l’été—5′-ACGT-3′, the dogs' bones; 東京。 Yes",
    "1. First item. A. Second [a. B] e.g. this. E. coli grows.\r\nLast .dot",
]


def dictionary(items: list[str], *, unknown: bool = False) -> Dictionary:
    result = Dictionary(add_unk=unknown)
    for item in items:
        result.add_item(item)
    return result


def tags(prefixes: str) -> Dictionary:
    return dictionary(["O"] + [f"{p}-{t}" for t in ("PER", "ORG") for p in prefixes])


def language_model(forward: bool, sizes: dict[str, Any], **usage: Any) -> FlairEmbeddings:
    characters = dictionary(list("\n |abcdehilmnorstAOT1οςσ𝒜"), unknown=True)
    model = LanguageModel(characters, forward, hidden_size=6, embedding_size=4, **sizes)
    return FlairEmbeddings(model, **usage)


def words(**options: Any) -> WordEmbeddings:
    entries = ["Anna", "bank", "##", "0000", "οδος", "i̇zmir", "met", "New York"]
    vocabulary = {word: row for row, word in enumerate(entries)}
    return WordEmbeddings(None, vocab=vocabulary, embedding_length=5, name="words", **options)


def transformer(**options: Any) -> TransformerWordEmbeddings:
    sample = SequenceTagger.load(CHECKPOINTS / "flair-transformer-tagger" / "model.pt")
    return TransformerWordEmbeddings.from_params(sample.embeddings.to_params() | options)


def projected() -> SequenceTagger:
    sizes = {"nlayers": 2, "nout": 3, "document_delimiter": "|\n"}
    stack = StackedEmbeddings(
        [
            language_model(True, sizes),
            words(stable=True, fine_tune=True),
            language_model(False, sizes, is_lower=True),
        ]
    )
    return SequenceTagger(
        stack, tags("BI"), "ner", hidden_size=5, use_crf=False, reproject_embeddings=False
    )


def pickled_modules() -> SequenceTagger:
    parts = [
        language_model(True, {"nlayers": 1}, with_whitespace=False, name="z"),
        language_model(False, {"nlayers": 1}, with_whitespace=False, name="a"),
        words(stable=True),
    ]
    stack = StackedEmbeddings(parts, overwrite_names=False)
    tagger = SequenceTagger(stack, tags("BIES"), "ner", hidden_size=5)
    tagger.embedding2nn = torch.nn.Linear(stack.embedding_length, 7)
    tagger.add_module("rnn", torch.nn.LSTM(7, 5, bidirectional=True, batch_first=True))
    return tagger


def parts_of_speech() -> SequenceTagger:
    names = dictionary(["NN", "V-FIN", "ADJ", "_"])
    return SequenceTagger(words(), names, "pos", use_rnn=False, use_crf=False)


def transformer_stack() -> SequenceTagger:
    encoder = transformer(layers="-1,0", layer_mean=False, subtoken_pooling="first_last")
    return SequenceTagger(
        StackedEmbeddings([words(), encoder]),
        tags("BIES"),
        "ner",
        hidden_size=4,
        reproject_embeddings=False,
    )


def transformer_context() -> SequenceTagger:
    encoder = transformer(layers="1,2", subtoken_pooling="mean", context_length=8)
    return SequenceTagger(encoder, tags("BI"), "ner", use_rnn=False, use_crf=False)


def families() -> SequenceTagger:
    names = ("distilbert", "electra", "modernbert", "deberta-v3")
    encoders: list[Any] = [
        TransformerWordEmbeddings(
            os.path.relpath(CHECKPOINTS / "families" / name), layers="-1,0", layer_mean=False, name=name
        )
        for name in names
    ]
    stack = StackedEmbeddings(encoders)
    return SequenceTagger(stack, tags("BI"), "ner", use_rnn=False, reproject_embeddings=False)


def predictions(tagger: SequenceTagger, tokens: list[str]) -> dict[str, Any]:
    sentence = Sentence(tokens)
    outputs: list[torch.Tensor] = []
    tagger.linear.register_forward_hook(lambda _module, _input, output: outputs.append(output))
    tagger.predict(sentence, force_token_predictions=True, label_name="tag")
    tagger.predict(sentence)
    spans = []
    for label in sentence.get_labels(tagger.tag_type):
        members = getattr(label.data_point, "tokens", [label.data_point])
        spans.append({"start": members[0].idx - 1, "end": members[-1].idx, "type": label.value})
    return {
        "tokens": tokens,
        "tags": [token.get_label("tag").value for token in sentence],
        "emissions": [[round(value, 5) for value in row] for row in outputs[0][0].tolist()],
        "spans": spans,
    }


def write_tagger(build: Callable[[], SequenceTagger]) -> None:
    tagger = build().eval()
    for name, parameter in tagger.named_parameters():
        if ".model." not in name:
            parameter[parameter > -1000] = 0.5 * torch.randn(int((parameter > -1000).sum()))
    folder = OUT / build.__name__.replace("_", "-")
    folder.mkdir(parents=True, exist_ok=True)
    state = tagger._get_state_dict()
    if build is pickled_modules:
        state["embeddings"] = tagger.embeddings
    torch.save(state, folder / "model.pt", pickle_protocol=4)
    expected = {
        "labels_are": "model-labelled",
        "tag_names": tagger.label_dictionary.get_items(),
        "sentences": [predictions(tagger, tokens) for tokens in SENTENCES],
    }
    (folder / "expected.json").write_text(json.dumps(expected, separators=(",", ":")) + "\n")


def write_unsupported() -> None:
    one_layer = {"nlayers": 1}
    for name, embeddings, kind in [
        ("gru", words(), "GRU"),
        ("pooled", PooledFlairEmbeddings(language_model(True, one_layer)), "LSTM"),
        ("untokenized", language_model(True, one_layer, tokenized_lm=False), "LSTM"),
    ]:
        tagger = SequenceTagger(embeddings, tags("BI"), "ner", hidden_size=2, rnn_type=kind)
        tagger.save(OUT / f"{name}.pt")


def write_splits() -> None:
    splitter = SegtokSentenceSplitter()
    cases = [
        {"text": text, "sentences": [[token.text for token in s] for s in splitter.split(text)]}
        for text in TEXTS
    ]
    (OUT / "splits.json").write_text(json.dumps(cases) + "\n")


def main() -> None:
    torch.manual_seed(1)
    with torch.no_grad():
        for build in (
            projected,
            pickled_modules,
            parts_of_speech,
            transformer_stack,
            transformer_context,
            families,
        ):
            write_tagger(build)
    write_unsupported()
    write_splits()


if __name__ == "__main__":
    main()
