"""German sentences as tokens with mentions."""

import gzip
import json
import lzma
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple


class Mention(NamedTuple):
    start: int
    end: int
    label: str


class Sentence(NamedTuple):
    tokens: tuple[str, ...]
    mentions: tuple[Mention, ...] = ()

    def outermost(self) -> list[Mention]:
        kept: list[Mention] = []
        for mention in sorted(self.mentions, key=lambda each: (each.start, -each.end)):
            if not kept or kept[-1].end <= mention.start:
                kept.append(mention)
        return kept

    def cut(self, start: int, end: int) -> "Sentence":
        inside = (each for each in self.mentions if start <= each.start and each.end <= end)
        return Sentence(self.tokens[start:end], tuple(Mention(m.start - start, m.end - start, m.label) for m in inside))

    def document(self) -> dict[str, object]:
        starts = list(accumulate((len(token) + 1 for token in self.tokens), initial=0))
        entities = [{"start": starts[m.start], "end": starts[m.end] - 1, "label": m.label} for m in self.mentions]
        return {"text": " ".join(self.tokens), "entities": entities}


def join(parts: Iterable[Sentence]) -> Sentence:
    tokens: list[str] = []
    mentions: list[Mention] = []
    for part in parts:
        mentions += (Mention(m.start + len(tokens), m.end + len(tokens), m.label) for m in part.mentions)
        tokens += part.tokens
    return Sentence(tuple(tokens), tuple(mentions))


def columns(path: Path) -> Iterator[list[list[str]]]:
    with lzma.open(path, "rt", encoding="utf-8", newline="\n") as lines:
        for is_blank, rows in groupby(lines, lambda line: not line.strip()):
            if not is_blank:
                yield [row.rstrip("\n").split("\t") for row in rows]


def tagged(tags: list[str]) -> Iterator[Mention]:
    for start, tag in enumerate(tags):
        if tag.startswith("B-"):
            end = start + 1
            while end < len(tags) and tags[end] == "I-" + tag[2:]:
                end += 1
            yield Mention(start, end, tag[2:])


def germeval(data: Path) -> Iterator[Sentence]:
    """The training part."""
    for rows in columns(data / "germeval2014" / "NER-de-train.tsv.xz"):
        mentions = (mention for level in (2, 3) for mention in tagged([row[level] for row in rows]))
        yield Sentence(tuple(row[1] for row in rows), tuple(mentions))


def mobie(data: Path) -> Iterator[Sentence]:
    """The text of the training part. Its labels follow other guidelines."""
    for rows in columns(data / "german" / "mobie-train.conll.xz"):
        if not rows[0][0].startswith("-DOCSTART-"):
            yield Sentence(tuple(row[0] for row in rows))


def courts(data: Path) -> Iterator[Sentence]:
    with gzip.open(data / "german" / "courts.jsonl.gz", "rt", encoding="utf-8") as lines:
        yield from (Sentence(tuple(json.loads(line)["text"].split())) for line in lines)


def write(path: Path, documents: Iterable[dict[str, object]]) -> None:
    path.write_text("".join(json.dumps(each, ensure_ascii=False) + "\n" for each in documents), encoding="utf-8")
