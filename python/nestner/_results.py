"""What calls give back. All offsets are Python's own, so text[start:end] is the span."""

from __future__ import annotations

from typing import NamedTuple


class Alternative(NamedTuple):
    """A label that a mention might have had."""

    label: str
    probability: float


class Mention(NamedTuple):
    """A labelled span of a text."""

    start: int
    end: int
    label: str
    text: str
    score: float
    source: str
    """The name of the model or the rules that found it."""
    rule: str | None
    """The id, or else the pattern, of the rule that found it."""
    entity: int
    """A number that the mentions of one name in one text share."""
    alternatives: tuple[Alternative, ...]
    parent: Mention | None
    """The shortest mention that contains it."""

    def __repr__(self) -> str:
        return f"<{self.label} {self.start}:{self.end} {self.text!r} {self.score:.2f}>"


class Span(NamedTuple):
    """A stretch of personal data. It holds no text, so it is safe to log."""

    start: int
    end: int
    label: str
    score: float


class Replacement(NamedTuple):
    """A span of the original text, and what stands in its place."""

    span: Span
    text: str


class Redaction(NamedTuple):
    """A redacted text. It holds none of the hidden data."""

    text: str
    replacements: list[Replacement]
    doubtful: list[Span]
    """Spans that might be personal data but were left readable."""
