"""Writes WORK/train.jsonl and WORK/dev.jsonl: real text and frames, with invented personal data set into both.

    samples.py DATA WORK WORDS
"""
import json
import random
import re
import sys
from collections.abc import Callable
from pathlib import Path

import items
import real
from faker import Faker
from grammar import Frames
from items import chance, pick
from marks import MARKED, MARKS, recase, to_record
from records import laid_out, table

LONGEST_SAMPLE = 110
DEV_SAMPLES = 600


class Samples:
    def __init__(self, data: Path, work: Path) -> None:
        self.sentences = real.sentences(work / "labelled.jsonl")
        self.tweets = list(real.tweets(data))
        phrases = real.phrases(self.sentences)
        people = [name.split() for name in real.names(self.sentences, "PERSON") if re.fullmatch(r"[A-Z]\w+ [A-Z]\w+", name)]
        items.real_first_names += sorted({name[0] for name in people})
        items.real_surnames += sorted({name[1] for name in people})
        items.real_organisations += real.names(self.sentences, "ORG")
        items.nouns += [phrase for phrase in phrases if " " not in phrase]
        self.frames = Frames(items.GENERATORS | {
            "prose": self.prose, "tweet": lambda: self.renamed(pick(self.tweets)), "phrase": lambda: pick(phrases),
            "noun": lambda: pick(items.nouns), "job": lambda: items.faker("en_US").job().split(",")[0].lower(),
        })

    def renamed(self, text: str) -> str:
        def other(item: re.Match[str]) -> str:
            if chance(0.45):
                return item[0]
            if item[1] == "PERSON":
                return items.full() if " " in item[2] else pick([items.first, items.last])()
            if item[1] == "GPE" and text[: item.start()].endswith((" in ", " at ", " to ", " from ")):
                return pick([items.town, items.town, items.town, items.address, items.street])()
            return items.org() if item[1] == "ORG" and chance(0.4) else item[0]

        return MARKED.sub(other, text)

    def prose(self) -> str:
        text = self.renamed(pick(self.sentences))
        if chance(0.15):
            aside = self.frames.expand("{, $apposition,| ($fact)| ($apposition)}")
            text = re.sub("(\x01PERSON[^\x03]*\x03)", lambda person: person[1] + aside, text, count=1)
        if chance(0.1):
            # A slip of the keys, so that an unknown word is not always a name.
            text = re.sub(r" ([a-z]{2,})([a-z])([a-z])([a-z]+) ", r" \1\3\2\4 ", text, count=1)
        return text

    def sentence(self) -> str:
        text = self.frames.draw("sentence")
        return text[0].upper() + text[1:]

    def record(self) -> str:
        fields = [self.frames.draw("field").split(" => ", 1) for _ in range(random.randint(1, 5))]
        return laid_out([(key, value) for key, value in fields])

    def table(self) -> str:
        columns = [pick(self.frames.lists["field"]).split(" => ", 1) for _ in range(random.randint(2, 6))]
        rows = [[self.frames.expand(value) for _, value in columns] for _ in range(random.randint(1, 3))]
        return table([self.frames.expand(key) for key, _ in columns], rows)

    def sample(self) -> str:
        def some(make: Callable[[], str], most: int, gap: str = "\n") -> str:
            return gap.join(make() for _ in range(random.randint(1, most)))

        def frame(text: str) -> Callable[[], str]:
            return lambda: self.frames.expand(text)

        def body() -> str:
            return some(lambda: pick([self.sentence, self.sentence, self.prose])(), 2, pick("  \n"))

        text = random.choices(*zip(
            (lambda: some(self.prose, 2, " "), 22),
            (self.sentence, 20),
            (lambda: some(frame("$german"), 2, " "), 2),
            (body, 14),
            (lambda: frame("{$heading\n|}")() + self.record() + pick(["", "", "\n" + body()]), 22),
            (self.table, 4),
            (lambda: some(frame("$technical"), 3), 2),
            (lambda: frame("{$header\n||}$greeting{\n|\n| }")() + body() + frame("{\n$closing|}")(), 6),
            (frame("{$closing|$header\n$header|$signature|$full\n$address|$org\n$address|$address|$name|$heading}"), 8),
            (lambda: some(frame("$heading"), 2) + "\n" + body(), 4),
            (lambda: some(frame("$chat"), 3), 6),
            (frame("$tweet"), 5),
            (lambda: some(frame("$log"), 2), 3),
        ))[0]()
        if chance(0.05):
            text = MARKED.sub(lambda item: recase(item[0], pick([str.lower, str.lower, str.upper])), text)
        if chance(0.06):
            text = re.sub(r"([^\n]{60,}?) ", "\\1\n", text)
        return recase(text, str.lower) if chance(0.12) else recase(text, str.upper) if chance(0.025) else text


def main(data: Path, work: Path, words: int) -> None:
    random.seed(1)
    Faker.seed(1)
    samples = Samples(data, work)
    with (work / "dev.jsonl").open("w", encoding="utf-8") as dev, (work / "train.jsonl").open("w", encoding="utf-8") as train:
        count = 0
        while words > 0:
            record = to_record(samples.sample(), show_line_breaks=chance(0.9))
            if 0 < len(record["tokens"]) <= LONGEST_SAMPLE and MARKS.isdisjoint(record["tokens"]):
                print(json.dumps(record, ensure_ascii=False), file=dev if count < DEV_SAMPLES else train)
                words -= len(record["tokens"])
                count += 1


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
