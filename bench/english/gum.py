"""GUM's proper names. It marks whole phrases, such as "the old Bank of England building", so its parse trims them."""
import gzip
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import corpora
from corpora import Labelled, Mention

PARTS_OF_A_NAME = {"flat", "compound", "amod", "nmod:poss", "nummod"}


class Word(NamedTuple):
    form: str
    is_proper: bool
    head: int
    relation: str


def parses(path: Path) -> Iterator[list[Word]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for sentence in file.read().strip().split("\n\n"):
            rows = [line.split("\t") for line in sentence.splitlines()]
            yield [Word(r[1], r[4].startswith("NNP"), int(r[6]) - 1, r[7]) for r in rows if r[0].isdigit()]


def name_of(phrase: dict[str, Any], words: list[Word]) -> Mention:
    def joins(child: int, parent: int) -> bool:
        word = words[child]
        if word.head != parent or not word.is_proper:
            return False
        if phrase["label"] == "person":
            return word.relation == "flat" or word.relation == "compound" and parent != phrase["head"]
        prepositions = {w.form for w in words if w.head == child and w.relation == "case"}
        is_complement = word.relation == "nmod" and prepositions & {"of", "for", "on"}
        return bool(word.relation in PARTS_OF_A_NAME or is_complement or word.relation == "conj" and parent != phrase["head"])

    name = [phrase["head"]]
    for parent in name:
        name += [child for child in range(phrase["start"], phrase["end"]) if joins(child, parent)]
    return Mention(min(name), max(name) + 1, phrase["label"])


def read(folder: Path, part: str) -> list[Labelled]:
    rows = zip(corpora.records(folder / f"{part}.jsonl.gz"), parses(folder / f"{part}.conllu.gz"), strict=True)
    return [
        corpora.from_words(row["tokens"], sorted({name_of(e, words) for e in row["entities"] if e["proper"]}))
        for row, words in rows
    ]
