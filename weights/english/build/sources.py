"""The text and the gold corpora that `english` learns from, as sentences with character offsets."""
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import corpora
import spacy
from corpora import Mention, join_words, records

LONGEST_SENTENCE = 70
MOST_DOUBT = 0.15
WRAPPED = re.compile(r"(?<=[^\n]{55}[^.:\s])\s*\n\s*|\s*\n\s*(?=[a-z])")
NEWS = ("wikinews", "onestop-news")
ENCYCLOPEDIA = ("gap", "wikisplit", "wikipedia-openings", "wikipedia-body")


@dataclass
class Sentence:
    source: str
    text: str
    gold: list[Mention] = field(default_factory=list)
    taught: list[Mention] = field(default_factory=list)
    # About how many of the names in `taught` are wrong or missing; None once the teacher has read it.
    doubt: float | None = None

    def is_doubtful(self) -> bool:
        return self.doubt is not None and self.doubt > MOST_DOUBT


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
        text = WRAPPED.sub(" ", text) if source == "contracts" else text
        for line in text.replace("``", '"').replace("''", '"').splitlines():
            for sentence in splitter(" ".join(line.split())).sents:
                if 0 < len(sentence) <= LONGEST_SENTENCE:
                    yield Sentence(source, sentence.text)


def sentences(data: Path) -> Iterator[Sentence]:
    """All the text. Informal text and news are scarce, so they come first."""
    yield from annotated(data)
    for path in sorted((data / "re3d").glob("*.jsonl.gz")):
        yield from prose("re3d", path)
    for source in (*NEWS, "contracts", *ENCYCLOPEDIA):
        yield from prose(source, data / "text" / f"{source}.jsonl.gz")


def batches(sentences: Iterator[Sentence], size: int) -> Iterator[list[Sentence]]:
    while batch := list(itertools.islice(sentences, size)):
        yield batch


def write_shard(shard: Path, sentences: Iterable[Sentence]) -> None:
    draft = shard.with_suffix(".draft")
    draft.write_text("".join(json.dumps(vars(sentence)) + "\n" for sentence in sentences), encoding="utf-8")
    draft.rename(shard)


def read_shards(folder: Path) -> Iterator[Sentence]:
    for shard in sorted(folder.glob("*.jsonl")):
        with shard.open(encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                yield Sentence(**row | {key: [Mention(*m) for m in row[key]] for key in ("gold", "taught")})


def labelled(work: Path) -> Iterator[Sentence]:
    """Each sentence once: as the teacher read it, or else as the bundled model did, if that was sure."""
    taught = {sentence.text: replace(sentence, doubt=None) for sentence in read_shards(work / "taught")}
    seen: set[str] = set()
    for sentence in read_shards(work / "prelabelled"):
        if sentence.text not in seen and (sentence.text in taught or not sentence.is_doubtful() or sentence.gold):
            seen.add(sentence.text)
            yield taught.get(sentence.text, sentence)
