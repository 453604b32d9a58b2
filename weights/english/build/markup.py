"""A labelled sentence as a tree, in which names can be swapped and recased without any offset going stale."""
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from corpora import Mention

PLACES = {"GPE", "LOC", "FAC"}
NUMBERS = {"DATE", "TIME", "MONEY", "PERCENT", "QUANTITY", "ORDINAL", "CARDINAL"}


@dataclass(frozen=True)
class Name:
    label: str
    parts: tuple["str | Name", ...]

    @property
    def text(self) -> str:
        return plain(self.parts)


Parts = tuple[str | Name, ...]


def plain(parts: Parts) -> str:
    return "".join(part if isinstance(part, str) else part.text for part in parts)


def mark(text: str, mentions: list[Mention]) -> Parts:
    """The parts of a text with flat mentions. Of two that overlap, the earlier one stays."""
    parts: list[str | Name] = []
    at = 0
    for start, end, label in sorted(mentions):
        if start >= at:
            parts += [text[at:start], Name(label, (text[start:end],))]
            at = end
    return tuple(part for part in [*parts, text[at:]] if part)


def names(parts: Parts) -> Iterator[tuple[str, Name]]:
    """Each outermost name, after the text that comes just before it."""
    before = ""
    for part in parts:
        if isinstance(part, Name):
            yield before, part
        before = part if isinstance(part, str) else part.text


def map_text(parts: Parts, change: Callable[[str], str]) -> Parts:
    return tuple(change(p) if isinstance(p, str) else Name(p.label, map_text(p.parts, change)) for p in parts)


def mentions(parts: Parts, at: int = 0) -> Iterator[Mention]:
    for part in parts:
        end = at + len(plain((part,)))
        if isinstance(part, Name):
            yield Mention(at, end, part.label)
            yield from mentions(part.parts, at)
        at = end


def to_record(parts: Parts) -> dict[str, Any]:
    return {"text": plain(parts), "entities": [mention._asdict() for mention in mentions(parts)]}
