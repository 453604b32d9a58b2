"""Writes the student's two training sets and its dev set from the labelled shards.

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

FRAMES_FOR_A_SENTENCE = 0.2
DEV_ONE_IN = 80


def gazetteer_of(sentences: Iterable[Sentence], data: Path) -> Gazetteer:
    """Tweets are left out: the teacher is least sure there."""
    tidy = (sentence for sentence in sentences if sentence.source not in outer.TWEETS)
    return Gazetteer((markup.mark(s.text, outer.tidy(s.text, s.taught)) for s in tidy), places.in_text(data / "text"))


def share_of_copies(sentence: Sentence) -> float:
    """The copies lean to scarce kinds of text, and to the hard sentences, which the teacher has read."""
    has_names = any(mention.label not in markup.NUMBERS for mention in sentence.taught + sentence.gold)
    if sentence.source in sources.ENCYCLOPEDIA or sentence.source == "contracts":
        return (0.8 if sentence.doubt is None else 0.25) if has_names else 0.08
    return 1 if has_names else 0.6


def share_in_finishing(sentence: Sentence) -> float:
    """The last stage leans further, to the text that people labelled."""
    if sentence.source in outer.GOLD_SOURCES:
        return 3 if sentence.source == "crossner" else 2
    is_plentiful = sentence.source in sources.ENCYCLOPEDIA or sentence.source == "contracts"
    return share_of_copies(sentence) * (0.45 if is_plentiful else 0.7)


def copies(sentences: list[tuple[Parts, float]], count: int, gazetteer: Gazetteer, chance: random.Random) -> Iterator[Parts]:
    """The first copy is as written. The others have other names, cases and habits, and only a share of the sentences."""
    swapper = vary.Swapper((parts for parts, _ in sentences), gazetteer.places, chance)
    frames = Frames(gazetteer, swapper, chance)
    yield from (parts for parts, share in sentences if chance.random() < 4 * share)
    for _ in range(count - 1):
        kept = (parts for parts, share in sentences for _ in range(int(share + chance.random())))
        varied = [swapper.swap(parts, chance.choice((0, 0.5, 0.9))) for parts in kept]
        varied += [frames.sentence() for _ in range(int(FRAMES_FOR_A_SENTENCE * len(varied)))]
        yield from (vary.recase(vary.retype(parts, chance), chance) for parts in varied)


def write(path: Path, sentences: Iterable[Parts]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(markup.to_record(parts)) + "\n" for parts in sentences)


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

    marked = nested(train)
    write(work / "train.jsonl", copies(list(zip(marked, map(share_of_copies, train))), count, gazetteer, chance))
    leaning = list(zip(marked, map(share_in_finishing, train)))
    write(work / "finishing.jsonl", copies(leaning, count, gazetteer, random.Random(2)))
    write(work / "dev.jsonl", nested(dev))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
