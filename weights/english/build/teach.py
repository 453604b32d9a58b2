"""Has the teacher label the most doubtful sentences. It goes on where it stopped, and several can run at once.

    teach.py DATA WORK SENTENCES
"""
import fcntl
import itertools
import sys
import time
from pathlib import Path

import sources
import teacher
from corpora import Mention
from sources import Sentence

SHARD_SENTENCES = 2000


def worth(sentence: Sentence) -> float:
    """The mistakes that the teacher may mend, for its time. Text outside the encyclopedia is scarce."""
    scarcity = 1 if sentence.source in sources.ENCYCLOPEDIA else 1.5 if sentence.source == "contracts" else 5
    return scarcity * min(sentence.doubt or 0, 1.2) / (len(sentence.text.split()) + 12)


def main(data: Path, work: Path, limit: int) -> None:
    folder = work / "taught"
    folder.mkdir(parents=True, exist_ok=True)
    if len(list(folder.glob("*.jsonl"))) * SHARD_SENTENCES >= limit:
        return
    model = teacher.load()
    news = sources.prose("wikinews", data / "text" / "wikinews.jsonl.gz")
    teacher.quantise(model, [sentence.text for sentence in itertools.islice(news, 32)])
    doubtful = {s.text: s for s in sources.read_shards(work / "prelabelled") if s.is_doubtful()}
    sentences = sorted(doubtful.values(), key=worth, reverse=True)[:limit]
    for number, batch in enumerate(sources.batches(iter(sentences), SHARD_SENTENCES)):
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
            sources.write_shard(shard, batch)
            print(f"shard {number}: {words} words in {time.process_time() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
