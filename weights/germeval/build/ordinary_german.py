"""Prints the redactor's list of ordinary German words: those that are rarely part of a person's or a place's name.

    ordinary_german.py WORK/mixed.jsonl > java/redact/src/main/resources/org/nestner/redact/internal/text/ordinary-german-words.txt
"""

import json
import re
import sys
import unicodedata
from collections import Counter
from pathlib import Path

FEWEST_CONTEXTS = 4
NAMES = {"PER", "LOC", "ORG"}


def key(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", word.lower()) if not unicodedata.combining(letter))


def main(corpus: Path) -> None:
    # The varied copies repeat their sentences, so a use counts once for each word before it.
    uses: set[tuple[str, str, bool]] = set()
    for document in map(json.loads, corpus.read_bytes().splitlines()):
        names = [m for m in document["entities"] if m["label"] in NAMES]
        before = ""
        for word in re.finditer(r"[^\W\d_]+", document["text"]):
            uses.add((before, key(word[0]), any(m["start"] <= word.start() < m["end"] for m in names)))
            before = key(word[0])
    ordinary = Counter(word for _, word, is_name in uses if not is_name)
    named = Counter(word for _, word, is_name in uses if is_name)
    print("\n".join(sorted(w for w, n in ordinary.items() if len(w) > 1 and n >= FEWEST_CONTEXTS and n > 3 * named[w])))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
