"""Times a GLiNER of the shape of gliner_small-v2.1, with seeded random weights, on one core.

    run [ROUNDS]
"""
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import contenders
import onnxruntime
import sizes
import torch
from contenders import BENCH, Contender
from gliner import GLiNER

LABELS = ["person", "organization", "location", "date", "event", "product", "drug", "ship", "work of art", "law"]
TEXTS_A_ROUND = 8
DEBERTA_V3_SMALL = {
    "model_type": "deberta-v2", "hidden_size": 768, "num_hidden_layers": 6, "num_attention_heads": 12,
    "intermediate_size": 3072, "relative_attention": True, "position_buckets": 256, "norm_rel_ebd": "layer_norm",
    "share_att_key": True, "pos_att_type": ["p2c", "c2p"], "position_biased_input": False, "type_vocab_size": 0,
}  # fmt: skip


def prepare(folder: Path) -> None:
    torch.manual_seed(1)
    config = {"model_name": "google-bert/bert-base-cased", "encoder_config": DEBERTA_V3_SMALL, "vocab_size": 29_000}
    model = GLiNER.from_config(config, backbone_from_pretrained=False).eval()
    # Random scores lie around a half, and decoding so many spans would be most of the work.
    with torch.no_grad():
        model.model.span_rep_layer.span_rep_layer.out_project[3].bias.fill_(0.2)
        model.model.prompt_rep_layer[3].bias.fill_(-0.2)
    model.save_pretrained(folder / "source", safe_serialization=True)
    model.export_to_onnx(folder / "source", quantize=True)
    subprocess.run([BENCH.parent / "nestner", "import", folder / "source", "--out", folder / "model"], check=True)


def one_by_one(model: GLiNER, texts: list[str]) -> float:
    began = time.perf_counter()
    for text in texts:
        model.predict_entities(text, LABELS, flat_ner=False)
    return time.perf_counter() - began


def main(rounds: int) -> None:
    folder = BENCH / "target" / "gliner"
    if not (folder / "model").exists():
        prepare(folder)
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    torch.set_num_threads(1)
    one_thread = onnxruntime.SessionOptions()
    one_thread.intra_op_num_threads = 1
    exported = GLiNER.from_pretrained(
        folder / "source", load_onnx_model=True, onnx_model_file="model_quantized.onnx", session_options=one_thread
    )
    ours = Contender("nestner", [str(BENCH / "run"), "serve", "nestner", str(folder / "model"), *LABELS])
    timers: dict[str, sizes.Timer] = {
        "nestner, int8": lambda texts: sum(ours.find([text])[0] for text in texts),
        "gliner on PyTorch, fp32": partial(one_by_one, GLiNER.from_pretrained(folder / "source").eval()),
        "gliner on ONNX Runtime, int8": partial(one_by_one, exported),
    }
    texts = sizes.paragraphs(contenders.english_data(), 50_000)
    turns = [texts[turn * TEXTS_A_ROUND : (turn + 1) * TEXTS_A_ROUND] for turn in range(rounds + 1)]
    for timer in timers.values():
        timer(turns[0])
    words = sum(len(text.split()) for turn in turns[1:] for text in turn) // (rounds * TEXTS_A_ROUND)
    sizes.race(f"{TEXTS_A_ROUND} texts of about {words} words, with {len(LABELS)} labels", timers, turns[1:])
    ours.close()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
