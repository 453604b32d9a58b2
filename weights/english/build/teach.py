"""Labels sentences with the teacher, a shard at a time. It goes on where it stopped, and several can run at once.

    teach.py DATA WORK SHARDS
"""
import dataclasses
import fcntl
import itertools
import json
import sys
import time
from pathlib import Path

import sources
import teacher
from corpora import Mention

SHARD_SENTENCES = 2000


def main(data: Path, work: Path, shards: int) -> None:
    folder = work / "taught"
    folder.mkdir(parents=True, exist_ok=True)
    if len(list(folder.glob("*.jsonl"))) >= shards:
        return
    model = teacher.load()
    news = sources.prose("wikinews", data / "text" / "wikinews.jsonl.gz")
    teacher.quantise(model, [sentence.text for sentence in itertools.islice(news, 32)])
    sentences = sources.in_order_of_worth(data)
    for number in range(shards):
        batch = list(itertools.islice(sentences, SHARD_SENTENCES))
        shard = folder / f"{number:03}.jsonl"
        with open(shard.with_suffix(".lock"), "w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                continue
            if shard.exists():
                continue
            began, words = time.process_time(), 0
            for sentence, doc in zip(batch, teacher.read(model, [s.text for s in batch])):
                sentence.taught = [Mention(e.start_char, e.end_char, e.label_) for e in doc.ents]
                words += len(doc)
            draft = shard.with_suffix(".draft")
            draft.write_text("".join(json.dumps(dataclasses.asdict(s)) + "\n" for s in batch), encoding="utf-8")
            draft.rename(shard)
            print(f"shard {number}, {batch[-1].source}: {words} words in {time.process_time() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
