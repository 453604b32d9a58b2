"""Writes checkpoints/pytorch-* from the examples, with PyTorch's emissions on every pass.

Run it with examples/pytorch on PYTHONPATH.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nested_bilstm
import nested_transformer
import torch
from nested_bilstm import TAGS, Crf
from nested_transformer import BEGIN, END, INSIDE, SINGLE
from torch import Tensor, nn

CHECKPOINTS = Path(__file__).parents[1] / "resources" / "checkpoints"
SENTENCES = [
    "The Bank of China opened in New York",
    "Zürich",
    "The University of New Mexico Press thanked 3 banks .",
]

Mention = tuple[int, int, int]


def penalty(before: int, after: int) -> float:
    is_open = before > 0 and (before - 1) % 4 in (BEGIN, INSIDE)
    continues = after > 0 and (after - 1) % 4 in (INSIDE, END)
    same_label = (before - 1) // 4 == (after - 1) // 4
    return 0 if is_open == continues and (same_label or not is_open) else -torch.inf


def viterbi(emissions: Tensor, crf: Crf) -> list[int]:
    penalties = torch.tensor([[penalty(a, b) for b in range(TAGS)] for a in range(TAGS)])
    best = crf.start + penalties[0] + emissions[0]
    pointers = []
    for row in emissions[1:]:
        best, pointer = (best[:, None] + crf.transitions + penalties + row).max(dim=0)
        pointers.append(pointer)
    path = [int((best + crf.end + penalties[:, 0]).argmax())]
    for pointer in reversed(pointers):
        path.insert(0, int(pointer[path[0]]))
    return path


def mentions(paths: list[list[int]]) -> set[Mention]:
    found = set()
    for path in paths:
        start = 0
        for word, tag in enumerate(path):
            label, role = divmod(tag - 1, 4)
            if tag > 0 and role in (BEGIN, SINGLE):
                start = word
            if tag > 0 and role in (END, SINGLE):
                found.add((start, word + 1, label))
    return found


def passes(tagger: Any, words: list[str], shown: Callable[[list[list[int]]], Any]) -> list[Any]:
    paths: list[list[int]] = []
    results = []
    while not paths or mentions(paths) != mentions(paths[:-1]):
        emissions = tagger(words, shown(paths))
        results.append([[round(value, 5) for value in row] for row in emissions.tolist()])
        paths.append(viterbi(emissions, tagger.crf))
    return results


def write_expected(
    folder: Path, taggers: list[nn.Module], shown: Callable[[list[list[int]]], Any]
) -> None:
    expected = [
        {"tokens": words, "taggers": [passes(tagger, words, shown) for tagger in taggers]}
        for words in map(str.split, SENTENCES)
    ]
    (folder / "expected.json").write_text(json.dumps(expected, separators=(",", ":")) + "\n")


def scramble(model: nn.Module) -> None:
    """Fresh weights hardly react to earlier passes, so mistakes would go unseen."""
    model.eval()
    for name, parameter in model.named_parameters():
        if not name.startswith("encoder."):
            parameter.normal_(std=0.2 if "crf" in name else 0.8)


def main() -> None:
    torch.manual_seed(1)
    pair = nested_bilstm.build()
    scramble(pair)
    nested_bilstm.export(pair, CHECKPOINTS / "pytorch-bilstm")
    write_expected(CHECKPOINTS / "pytorch-bilstm", list(pair.values()), lambda paths: paths)
    transformer = nested_transformer.Tagger(str(CHECKPOINTS / "hf-bert"))
    scramble(transformer)
    nested_transformer.export(transformer, CHECKPOINTS / "pytorch-transformer")
    write_expected(CHECKPOINTS / "pytorch-transformer", [transformer], mentions)


if __name__ == "__main__":
    with torch.no_grad():
        main()
