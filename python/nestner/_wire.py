"""Sends a batch to Java and reads its results, in one piece each way. PythonBridge.java has the layout."""

import json
import struct
from collections.abc import Iterable
from itertools import islice
from typing import Any

from nestner._jvm import java_class
from nestner._results import Alternative, Mention, Redaction, Replacement, Span

_MENTION = struct.Struct(">iiifii")


def as_batch(texts: str | Iterable[str]) -> list[str]:
    if isinstance(texts, str):
        return [texts]
    if isinstance(texts, (bytes, dict)) or hasattr(texts, "columns") or not isinstance(texts, Iterable):
        raise TypeError(f"Expected a str or several, such as a list or a column, but got {type(texts).__name__}.")
    batch = list(texts)
    for index, text in enumerate(batch):
        if not isinstance(text, str):
            raise TypeError(f"Text {index} is {type(text).__name__}, not str.")
    return batch


def recognize(texts: list[str], recognizer: Any, options: Any) -> list[list[Mention]]:
    reply = bytes(_send(texts).recognize(recognizer, options))
    counts = struct.unpack_from(f">{len(texts)}i", reply)
    rows_start = 4 * len(texts)
    rows_end = rows_start + _MENTION.size * sum(counts)
    rows = _MENTION.iter_unpack(reply[rows_start:rows_end])
    kinds, runners_up = json.loads(reply[rows_end:])
    alternatives = [tuple(Alternative(**each) for each in row) for row in runners_up]

    # This loop is all that Python adds to a call, and Mention(...) would double its time.
    new = tuple.__new__
    mentions: list[Mention] = []
    results = []
    for text, count in zip(texts, counts):
        first = len(mentions)
        for start, end, kind, score, entity, parent in islice(rows, count):
            label, source, rule = kinds[kind]
            others = alternatives[len(mentions)] if alternatives else ()
            outer = mentions[parent] if parent >= 0 else None
            mentions.append(
                new(Mention, (start, end, label, text[start:end], score, source, rule or None, entity, others, outer))
            )
        results.append(mentions[first:])
    return results


def redact(texts: list[str], redactor: Any, mapping: Any) -> list[Redaction]:
    return [
        Redaction(
            text,
            [Replacement(Span(*span), replacement) for span, replacement in zip(hidden, replacements)],
            [Span(*span) for span in doubtful],
        )
        for text, hidden, replacements, doubtful in json.loads(bytes(_send(texts).redact(redactor, mapping)))
    ]


def restore(texts: list[str], mapping: Any) -> list[str]:
    restored: list[str] = json.loads(bytes(_send(texts).restore(mapping)))
    return restored


def _send(texts: list[str]) -> Any:
    # JSON's escapes carry lone surrogates too, which no encoding does.
    bridge = java_class("org.nestner.integrations.internal.PythonBridge")
    return bridge(json.dumps(texts).encode("ascii"), sum(map(len, texts)))
