"""Labelled text as one string, with marks around each item, so that pieces can be joined freely."""
import re
from collections.abc import Callable
from typing import Any

MARKED = re.compile("\x01([A-Z_]+)\x02([^\x03]*)\x03")
MARKS = frozenset("\x01\x02\x03")
WORD = re.compile(r"[^\W_]+|\S")
# Words alone do not show the layout, so the redactor's Layout class writes these signs, as this does.
LINE_BREAK = "¶"
JOINING = {".": "¤", ",": "±"}
SPACED_DASH = "¬"


def listed(words: str) -> list[str]:
    return words.split()


def mark(label: str, text: str) -> str:
    return f"\x01{label}\x02{plain(text)}\x03"


def plain(marked: str) -> str:
    return MARKED.sub(r"\2", marked)


def recase(marked: str, change: Callable[[str], str]) -> str:
    return re.sub("\x01[^\x02]*\x02|[^\x01]+", lambda m: m[0] if m[0][0] == "\x01" else change(m[0]), marked)


def to_record(marked: str, show_line_breaks: bool) -> dict[str, Any]:
    marked = re.sub(r"(?:(?<=[^\W_])|(?<=\x03))[.,](?=[^\W_]|\x01)", lambda sign: JOINING[sign[0]], marked)
    marked = re.sub(r"(?<= )[-/](?= )", SPACED_DASH, marked.replace("–", "-"))
    if show_line_breaks:
        marked = re.sub(r"\s*\n\s*", f" {LINE_BREAK} ", marked.strip())
    tokens: list[str] = []
    entities = []
    at = 0
    for item in MARKED.finditer(marked):
        tokens += WORD.findall(marked[at : item.start()])
        if words := WORD.findall(item[2]):
            entities.append({"start": len(tokens), "end": len(tokens) + len(words), "label": item[1]})
            tokens += words
        at = item.end()
    return {"tokens": tokens + WORD.findall(marked[at:]), "entities": entities}
