"""Writes the tiny GLiNER checkpoints of this folder, and what gliner 0.2.29 says about them. Run it here."""
import itertools
import json
import shutil
from pathlib import Path
from typing import Any

import torch
from gliner import GLiNER

LABELS = ["person", "big city", "Café"]
TEXTS = [
    "Tom Reed left Berlin. She works for the Bank of Oslo.",
    "José Núñez-Weiß met Ann_2 😀 in São Paulo!",
    "Oslo",
]
BERT, DEBERTA, MODERNBERT = "../hf-bert", "../families/deberta-v3", "../families/modernbert"
VARIANTS: dict[str, dict[str, Any]] = {
    "span": {"model_name": DEBERTA, "hidden_size": 10, "max_width": 4},
    "bare": {"model_name": BERT, "hidden_size": 8, "max_width": 3, "embed_ent_token": False, "num_rnn_layers": 2, "subtoken_pooling": "max"},
    "token": {"model_name": DEBERTA, "hidden_size": 16, "span_mode": "token_level", "num_rnn_layers": 0, "subtoken_pooling": "mean"},
    "bi": {"model_name": MODERNBERT, "labels_encoder": BERT, "hidden_size": 8, "max_width": 3, "subtoken_pooling": "last"},
}


def make(name: str, config: dict[str, Any]) -> None:
    shutil.rmtree(name, ignore_errors=True)
    torch.manual_seed(0)
    model = GLiNER.from_config(config, backbone_from_pretrained=False).float().eval()
    # As they are initialised, all scores would be near a half. Most draws find nothing, or everything.
    for seed in itertools.count():
        torch.manual_seed(seed)
        for parameter in model.parameters():
            if parameter.dim() == 2:
                torch.nn.init.normal_(parameter, std=1.3 / parameter.shape[1] ** 0.5)
        sample = model.predict_entities(TEXTS[0], LABELS, flat_ner=False)
        if 5 < len(sample) < 20 and len({mention["label"] for mention in sample}) > 1:
            break
    # Some backbones are stored in half precision, in which gliner would load them again.
    model.config.encoder_config.dtype = torch.float32
    model.save_pretrained(name, safe_serialization=name != "bare")
    if name == "bare":
        # As the v2.1 checkpoints are published: with only the backbone's name.
        for file in Path(name).iterdir():
            if file.name != "pytorch_model.bin":
                file.unlink()
        Path(name, "gliner_config.json").write_text(json.dumps(config))
    model = GLiNER.from_pretrained(name).eval()
    found = [
        {"text": text, "flat": flat, "mentions": model.predict_entities(text, LABELS, flat_ner=flat)}
        for text in TEXTS
        for flat in (True, False)
    ]
    Path(name, "expected.json").write_text(json.dumps({"labels": LABELS, "cases": found}, ensure_ascii=False))


for variant in VARIANTS.items():
    make(*variant)
