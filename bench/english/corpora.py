"""Reads tokenised corpora as the text that people would have typed."""
import gzip
import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

JOINS_LEFT = re.compile(r"[.,;:!?%)\]}]+|n['’]t|['’](s|m|d|ll|re|ve)?|''", re.IGNORECASE)
JOINS_RIGHT = re.compile(r"[(\[{$£€#@]|``")


class Mention(NamedTuple):
    start: int
    end: int
    label: str


class Labelled(NamedTuple):
    text: str
    mentions: list[Mention]


def records(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def join_words(words: list[str]) -> tuple[str, list[tuple[int, int]]]:
    """Writes a tokenised sentence as people type it, and gives each word's offsets."""
    text, offsets, glued, quoted = "", [], True, False
    for word in map(html.unescape, words):
        closes = word == '"' and quoted
        quoted ^= word == '"'
        text += "" if glued or closes or JOINS_LEFT.fullmatch(word) else " "
        offsets.append((len(text), len(text) + len(word)))
        text += word
        glued = bool(JOINS_RIGHT.fullmatch(word)) or word == '"' and quoted
    return text, offsets


def from_words(words: list[str], mentions: list[Mention]) -> Labelled:
    """Takes offsets that count words."""
    text, offsets = join_words(words)
    return Labelled(text, [Mention(offsets[start][0], offsets[end - 1][1], label) for start, end, label in mentions])


def read(path: Path) -> list[Labelled]:
    """JSON Lines of `tokens` and `entities`."""
    return [
        from_words(row["tokens"], [Mention(e["start"], e["end"], e["label"]) for e in row["entities"]])
        for row in records(path)
    ]
