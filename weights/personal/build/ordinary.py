"""Prints the redactor's list of ordinary words: those that the real text mostly writes in lower case.

    ordinary.py WORK > java/redact/src/main/resources/org/nestner/redact/internal/text/ordinary-words.txt
"""
import json
import re
import sys
from collections import Counter
from pathlib import Path

FEWEST_USES = 4


def main(work: Path) -> None:
    uses: Counter[str] = Counter()
    for line in (work / "passages.jsonl").read_text(encoding="utf-8").splitlines():
        uses.update(re.findall(r"(?<= )[A-Za-z]+\b(?![@.]\w)", json.loads(line)["text"]))
    print("\n".join(sorted(w for w, n in uses.items() if w.islower() and n >= FEWEST_USES and 8 * n > uses[w.title()])))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
