"""The text and the gold corpora that `english` learns from, as sentences with character offsets."""
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import corpora
import spacy
from corpora import Mention, join_words, records

LONGEST_SENTENCE = 70
RARE_SIGNS = re.compile(r"[$£€]|\b[ap]\.m\.|\b(?:Act|Treaty|Airport|Bridge|Hotel|Street|Inc|Corp|Co|Ltd)\b")


@dataclass
class Sentence:
    source: str
    text: str
    gold: list[Mention] = field(default_factory=list)
    taught: list[Mention] = field(default_factory=list)


def annotated(data: Path) -> Iterator[Sentence]:
    """The training parts alone. Those of `btc` leave out `f` and the second half of `h`."""
    for part in "abegh":
        rows = corpora.read(data / "btc" / f"{part}.jsonl.gz")
        yield from (Sentence("btc", *row) for row in (rows[: len(rows) // 2] if part == "h" else rows))
    for corpus in ("wnut17", "gum", "crossner"):
        yield from (Sentence(corpus, *row) for row in corpora.read(data / corpus / "train.jsonl.gz"))


def prose(source: str, path: Path) -> Iterator[Sentence]:
    splitter = spacy.blank("en")
    splitter.add_pipe("sentencizer")
    for record in records(path):
        text = join_words(record["text"].split())[0] if source == "wikisplit" else record["text"]
        for line in text.replace("``", '"').replace("''", '"').splitlines():
            for sentence in splitter(" ".join(line.split())).sents:
                if 0 < len(sentence) <= LONGEST_SENTENCE:
                    yield Sentence(source, sentence.text)


def rich_in_new_names(sentences: Iterator[Sentence], seen: Counter[str]) -> Iterator[Sentence]:
    """The teacher is slow, so it mostly reads sentences that hold capitalised words it has seldom met,
    or signs of the labels that an encyclopedia is short of.
    """
    chance = random.Random(1)
    for sentence in sentences:
        words = re.findall(r"\w+", sentence.text)
        capitalised = [word for word in words[1:] if word[0].isupper()]
        novelty = sum(1 / (1 + seen[word]) for word in capitalised) + len(RARE_SIGNS.findall(sentence.text))
        if novelty > 0.1 * (len(words) + 5) or chance.random() < 0.03:
            seen.update(capitalised)
            yield sentence


def in_order_of_worth(data: Path) -> Iterator[Sentence]:
    """Everything that may be labelled. Informal text and news are scarce, so they come first."""
    yield from annotated(data)
    for path in sorted((data / "re3d").glob("*.jsonl.gz")):
        yield from prose("re3d", path)
    for source in ("wikinews", "onestop-news"):
        yield from prose(source, data / "text" / f"{source}.jsonl.gz")
    seen: Counter[str] = Counter()
    for source in ("contracts", "gap", "wikisplit", "wikipedia-openings", "wikipedia-body"):
        yield from rich_in_new_names(prose(source, data / "text" / f"{source}.jsonl.gz"), seen)


def labelled(work: Path) -> Iterator[Sentence]:
    """What teach.py has labelled so far."""
    for shard in sorted((work / "taught").glob("*.jsonl")):
        for line in shard.read_text(encoding="utf-8").splitlines():
            row = json.loads(line)
            yield Sentence(row["source"], row["text"], *([Mention(*m) for m in row[key]] for key in ("gold", "taught")))
