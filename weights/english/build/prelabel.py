"""Labels all the text with the bundled model, which is many times as fast as the teacher, and notes its doubt.

    prelabel.py DATA WORK SENTENCES NESTNER
"""
import itertools
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import sources
from corpora import Mention
from markup import NUMBERS
from sources import Sentence

SHARD_SENTENCES = 60_000
CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z]\w+")


def is_english(sentence: Sentence) -> bool:
    return len(re.findall("[A-Za-z]", sentence.text)) > 0.7 * len(re.findall(r"[^\W\d]", sentence.text))


def fill(sentence: Sentence, found: list[dict[str, Any]]) -> None:
    outermost = [m for m in found if m["parent"] is None and m["score"] > 0.5]
    sentence.taught = [Mention(m["start"], m["end"], m["label"]) for m in outermost]
    unsure = sum((1 - m["score"]) * (0.3 if m["label"] in NUMBERS else 1) for m in found)
    # Mentions that overlap are two readings of one name, unless the inner one is a name of its own.
    rivals = sum(
        a["start"] < b["end"] and b["start"] < a["end"] and (a["label"] == b["label"] or a["text"] == b["text"])
        for a, b in itertools.combinations(found, 2)
    )
    words = CAPITALISED.finditer(sentence.text)
    unmarked = sum(not any(m.start <= word.start() < m.end for m in sentence.taught) for word in words)
    sentence.doubt = round(unsure + 0.4 * rivals + 0.05 * unmarked, 3)


def main(data: Path, work: Path, limit: int, nestner: str) -> None:
    folder = work / "prelabelled"
    folder.mkdir(parents=True, exist_ok=True)
    sentences = itertools.islice(filter(is_english, sources.sentences(data)), limit)
    for number, batch in enumerate(sources.batches(sentences, SHARD_SENTENCES)):
        shard = folder / f"{number:03}.jsonl"
        if not shard.exists():
            options = ["--input-format", "jsonl", "--sentences", "none", "--policy", "union", "--threads", "1"]
            texts = "".join(json.dumps({"text": sentence.text}) + "\n" for sentence in batch)
            reply = subprocess.run([nestner, "predict", *options], input=texts.encode(), stdout=subprocess.PIPE, check=True)
            for sentence, line in zip(batch, reply.stdout.splitlines(), strict=True):
                fill(sentence, json.loads(line)["entities"])
            sources.write_shard(shard, batch)
            print(f"shard {number}, {batch[-1].source}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]), sys.argv[4])
