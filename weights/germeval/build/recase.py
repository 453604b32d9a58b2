#!/usr/bin/env python3
"""Writes a GermEval file again, in capitals or in lower case.

Usage: recase.py upper|lower < NER-de-test.tsv
"""

import sys


def main(mode: str) -> None:
    for line in sys.stdin.buffer:
        cells = line.decode().split("\t")
        cells[1:2] = map(getattr(str, mode), cells[1:2])
        sys.stdout.buffer.write("\t".join(cells).encode())


if __name__ == "__main__":
    if sys.argv[1:] not in (["upper"], ["lower"]):
        sys.exit(__doc__)
    main(sys.argv[1])
