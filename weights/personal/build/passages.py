"""Writes the real text that `english` is to label, a passage a line.

    passages.py DATA > passages.jsonl
"""
import gzip
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

WORDS = {
    "contracts": 530_000,
    "wikinews": 220_000,
    "onestop-news": 160_000,
    "gap": 200_000,
    "wikipedia-openings": 300_000,
    "wikipedia-body": 300_000,
}
OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u2e80-\U0010ffff]")


def records(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def main(data: Path) -> None:
    for source, words in WORDS.items():
        for record in records(data / "text" / f"{source}.jsonl.gz"):
            for paragraph in record["text"].split("\n\n" if source == "contracts" else "\n"):
                parts = paragraph.split()
                if len(parts) > 1 and words > 0 and not OTHER_SCRIPT.search(paragraph):
                    words -= len(parts)
                    print(json.dumps({"source": source, "text": " ".join(parts)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
