#!/usr/bin/env python3
"""Makes the train, dev and test files of the two corpora that come without a split.

Whole documents go to one part: of every ten, the ninth to dev and the tenth to test.
"""

import argparse
import itertools
import lzma
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

PARTS = ["train"] * 8 + ["dev", "test"]
LEAF = re.compile(r"\(([^\s()]+) ([^\s()]+)\)")


def nkjp_documents(corpus: Path) -> Iterator[str]:
    with lzma.open(corpus, "rt", encoding="utf-8") as text:
        yield from re.split(r"(?m)^(?=-DOCSTART FILE)", text.read())[1:]


def nne_documents(annotations: Path, treebank: Path) -> Iterator[str]:
    """NNE gives positions in place of words, which are the leaves of the Penn Treebank's trees."""
    for file in sorted(annotations.rglob("*.mrg")):
        trees = (treebank / file.name).read_text(encoding="ascii")
        words = (word for kind, word in LEAF.findall(trees) if kind != "-NONE-")
        lines = file.read_text(encoding="utf-8").split("\n")
        sentences = []
        for classes, mentions in zip(lines[1::4], lines[2::4]):
            tokens = " ".join(itertools.islice(words, len(classes.split())))
            sentences.append(f"{tokens}\n{classes}\n{mentions}\n\n")
        if next(words, None) is not None:
            raise SystemExit(f"{file} has fewer words than its trees.")
        yield "".join(sentences)


def write_parts(documents: Iterable[str], out: Path, extension: str) -> None:
    parts: dict[str, list[str]] = {part: [] for part in PARTS}
    for part, document in zip(itertools.cycle(PARTS), documents):
        parts[part].append(document)
    out.mkdir(parents=True, exist_ok=True)
    for part, texts in parts.items():
        (out / f"{part}.{extension}").write_text("".join(texts), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--nkjp", type=Path, metavar="FILE.iob.xz")
    source.add_argument("--nne", type=Path, nargs=2, metavar=("ANNOTATIONS", "TREEBANK"))
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    if args.nkjp:
        write_parts(nkjp_documents(args.nkjp), args.out, "conll")
    else:
        write_parts(nne_documents(*args.nne), args.out, "nne")


if __name__ == "__main__":
    main()
