"""Writes the student's training and dev sets from the labelled shards.

    corpus.py DATA WORK COPIES
"""
import json
import random
import sys
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import markup
import outer
import places
import sources
import vary
from frames import Frames
from inner import Gazetteer
from markup import Parts
from sources import Sentence

FRAMES_A_COPY = 9000
DEV_ONE_IN = 40


def gazetteer_of(sentences: Iterable[Sentence], data: Path) -> Gazetteer:
    """Tweets are left out: the teacher is least sure there."""
    tidy = (sentence for sentence in sentences if sentence.source not in outer.GOLD_SOURCES)
    return Gazetteer((markup.mark(s.text, outer.tidy(s.text, s.taught)) for s in tidy), places.in_text(data / "text"))


def copies(sentences: list[Parts], count: int, gazetteer: Gazetteer, chance: random.Random) -> Iterator[Parts]:
    """The first copy is as written. The others have other names, cases and habits, and less text without names."""
    swapper = vary.Swapper(sentences, gazetteer.places, chance)
    frames = Frames(gazetteer, swapper, chance)
    yield from sentences
    for _ in range(count - 1):
        kept = (parts for parts in sentences if any(markup.names(parts)) or chance.random() < 0.6)
        varied = [swapper.swap(parts, chance.choice((0, 0.5, 0.9))) for parts in kept]
        varied += (frames.sentence() for _ in range(FRAMES_A_COPY))
        yield from (vary.recase(vary.retype(parts, chance), chance) for parts in varied)


def write(path: Path, sentences: Iterable[Parts]) -> None:
    path.write_text("".join(json.dumps(markup.to_record(parts)) + "\n" for parts in sentences), encoding="utf-8")


def main(data: Path, work: Path, count: int) -> None:
    chance = random.Random(1)
    train: list[Sentence] = []
    dev: list[Sentence] = []
    for sentence in sources.labelled(work):
        if sentence.text.strip():
            (train if zlib.crc32(sentence.text.encode()) % DEV_ONE_IN else dev).append(sentence)
    gazetteer = gazetteer_of(train, data)
    usual = {text.lower(): label for text, label in gazetteer.label_of.items()}

    def nested(sentences: list[Sentence]) -> list[Parts]:
        return [gazetteer.nest_all(markup.mark(s.text, outer.outermost(s, usual))) for s in sentences]

    write(work / "train.jsonl", copies(nested(train), count, gazetteer, chance))
    write(work / "dev.jsonl", nested(dev))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
