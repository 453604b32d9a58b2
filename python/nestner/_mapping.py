from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import Any

from nestner._jvm import java, java_class, java_path

_MAPPING = "org.nestner.redact.Mapping"


class Mapping:
    """Keeps pseudonyms the same through a corpus or a conversation, so that they can be restored.

    It holds all the data that was hidden, so guard it like the originals.
    """

    def __init__(self) -> None:
        with java():
            self._java: Any = java_class(_MAPPING)()

    @classmethod
    def read(cls, file: str | os.PathLike[str]) -> Mapping:
        """Reads a file that write, the Java API or the command line wrote."""
        mapping = cls()
        with java():
            mapping._java = java_class(_MAPPING).read(java_path(file))
        return mapping

    @classmethod
    def from_json(cls, json: str) -> Mapping:
        """Reads what to_json gave."""
        mapping = cls()
        with java():
            mapping._java = java_class(_MAPPING).fromJson(json)
        return mapping

    def write(self, file: str | os.PathLike[str]) -> None:
        """Writes a file that only its owner can read."""
        with java():
            self._java.write(java_path(file))

    def to_json(self) -> str:
        """The content of its file, for another kind of store."""
        with java():
            return str(self._java.toJson())

    def restore_stream(self, chunks: Iterable[str]) -> Iterator[str]:
        """Restores a text that comes in chunks, such as a model's reply, wherever they are cut."""
        with java():
            restorer = self._java.restorer()
        for chunk in chunks:
            with java():
                certain = str(restorer.next(chunk))
            if certain:
                yield certain
        with java():
            rest = str(restorer.finish())
        if rest:
            yield rest

    def __len__(self) -> int:
        with java():
            return int(self._java.size())

    def __reduce__(self) -> tuple[Any, ...]:
        return Mapping.from_json, (self.to_json(),)
