"""Mixes the gold sentences with the teacher's, as `mixed.jsonl` and as `finishing.jsonl`, which leans to the gold.

    mix.py DATA WORK
"""

import json
import random
import sys
from pathlib import Path
from typing import Any

import sentences
from variation import Names

# The model respells such a sentence, and so learns to live with the mistakes of that.
LOWER_CASE_SHARE = 0.15
FINISHING_TAUGHT_SHARE = 0.5


def recased(document: dict[str, Any], chance: random.Random) -> dict[str, Any]:
    lower = document["text"].lower()
    is_chosen = chance.random() < LOWER_CASE_SHARE and len(lower) == len(document["text"])
    return document | {"text": lower} if is_chosen else document


def main(data: Path, work: Path) -> None:
    chance = random.Random(1)
    gold = list(sentences.germeval(data))
    names = Names(gold, chance)
    original = [each.document() for each in gold]
    taught = [
        {"text": each["text"], "entities": [{key: m[key] for key in ("start", "end", "label")} for m in each["entities"]]}
        for shard in sorted(work.glob("taught-*.jsonl"))
        for each in map(json.loads, shard.read_bytes().splitlines())
    ]
    swapped = [names.swap(each, 0.7).document() for each in gold if each.mentions]
    some_taught = chance.sample(taught, int(FINISHING_TAUGHT_SHARE * len(taught)))
    sentences.write(work / "mixed.jsonl", original + [recased(each, chance) for each in taught])
    sentences.write(work / "finishing.jsonl", original + [recased(each, chance) for each in original + swapped + some_taught])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
