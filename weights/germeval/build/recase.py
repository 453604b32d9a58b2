#!/usr/bin/env python3
"""Writes a GermEval file again, with some of its sentences in another letter case.

Usage: recase.py upper|lower|mixed < NER-de-train.tsv

"mixed" keeps every sentence, and adds a recased copy of one in two.
"""

import random
import sys
from collections.abc import Callable

COPIES = [str.lower, str.upper, None, None]


def recased(sentence: str, change: Callable[[str], str]) -> str:
    rows = [line.split("\t") for line in sentence.split("\n")]
    return "\n".join("\t".join([row[0], change(row[1]), *row[2:]]) for row in rows)


def main(mode: str) -> None:
    chance = random.Random(1)
    for sentence in sys.stdin.buffer.read().decode().strip().split("\n\n"):
        changes = [str, chance.choice(COPIES)] if mode == "mixed" else [getattr(str, mode)]
        for change in filter(None, changes):
            sys.stdout.buffer.write((recased(sentence, change) + "\n\n").encode())


if __name__ == "__main__":
    if sys.argv[1:] not in (["upper"], ["lower"], ["mixed"]):
        sys.exit(__doc__)
    main(sys.argv[1])
