"""Joins gold corpora, each with the labels that it does not mark from teachers' predictions."""

import argparse
from collections import defaultdict
from pathlib import Path

import abstracts


def conflicts(mention: abstracts.Document, gold: abstracts.Document) -> bool:
    """A teacher that gives a gold range another label, or cuts across it, is mostly wrong."""
    start, end = mention["start"], mention["end"]
    same = (start, end) == (gold["start"], gold["end"])
    return same or start < gold["start"] < end < gold["end"] or gold["start"] < start < gold["end"] < end


def main(name: str, corpora: list[Path], predictions: list[Path]) -> None:
    """Each file of predictions covers all the corpora, in order. Those are named NAME-PART.jsonl."""
    teachers = [iter(abstracts.read(path)) for path in predictions]
    parts = defaultdict(list)
    for corpus in corpora:
        documents = abstracts.read(corpus)
        marked = {mention["label"] for each in documents for mention in each["entities"]}
        for document in documents:
            gold = document["entities"]
            document["entities"] = gold + [
                {key: mention[key] for key in ("start", "end", "label")}
                for teacher in teachers
                for mention in next(teacher)["entities"]
                if mention["label"] not in marked and not any(conflicts(mention, own) for own in gold)
            ]
            parts[corpus.name.rsplit("-", 1)[1]].append(document)
    if any(next(teacher, None) for teacher in teachers):
        raise ValueError("There are more predictions than documents.")
    for part, documents in parts.items():
        abstracts.write(Path(f"{name}-{part}"), documents)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("--gold", type=Path, nargs="+", required=True)
    parser.add_argument("--predictions", type=Path, nargs="+", required=True)
    arguments = parser.parse_args()
    main(arguments.name, arguments.gold, arguments.predictions)
