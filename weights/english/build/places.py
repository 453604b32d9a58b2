"""Finds the names of places in all the unlabelled text, of which the teacher has time to read only a part."""
import re
from collections import Counter
from pathlib import Path

from corpora import records

NAME = re.compile(r"\b([a-z]+|,) ([A-Z][a-zà-ÿ]+(?: [A-Z][a-zà-ÿ]+)*)(?![\w'’-]| [A-Z])")
PLACE_FOLLOWS = {"in", "near"}


def in_text(folder: Path) -> set[str]:
    """The names that often come right after "in" or "near", and are no ordinary words."""
    named: Counter[str] = Counter()
    placed: Counter[str] = Counter()
    ordinary: Counter[str] = Counter()
    for path in sorted(folder.glob("*.jsonl.gz")):
        for record in records(path):
            ordinary.update(record["text"].split())
            for before, name in NAME.findall(record["text"]):
                named[name] += 1
                placed[name] += before in PLACE_FOLLOWS
    often = (name for name, count in placed.items() if count >= max(2, 0.15 * named[name]))
    return {name for name in often if not all(ordinary[word] > named[name] / 4 for word in name.lower().split())}
