"""Prints a gold corpus with the labels that it does not mark, from teachers' predictions."""

import json
import sys
from pathlib import Path

import abstracts


def conflicts(mention: abstracts.Document, gold: abstracts.Document) -> bool:
    """A teacher that gives a gold range another label, or cuts across it, is mostly wrong."""
    start, end = mention["start"], mention["end"]
    same = (start, end) == (gold["start"], gold["end"])
    return same or start < gold["start"] < end < gold["end"] or gold["start"] < start < gold["end"] < end


def main(corpus: Path, *predictions: Path) -> None:
    documents = abstracts.read(corpus)
    marked = {mention["label"] for each in documents for mention in each["entities"]}
    for document, *predicted in zip(documents, *map(abstracts.read, predictions), strict=True):
        gold = document["entities"]
        document["entities"] = gold + [
            {key: mention[key] for key in ("start", "end", "label")}
            for each in predicted
            for mention in each["entities"]
            if mention["label"] not in marked and not any(conflicts(mention, own) for own in gold)
        ]
        print(json.dumps(document))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
