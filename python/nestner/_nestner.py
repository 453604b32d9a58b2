from __future__ import annotations

import os
import threading
import weakref
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, Self, overload

from nestner import _wire
from nestner._jvm import NestnerError, java, java_class, java_enum, java_list, java_path
from nestner._mapping import Mapping
from nestner._results import Mention, Redaction

Location = str | os.PathLike[str]
Strings = str | Iterable[str]
Hiding = Literal["placeholder", "numbered", "mask", "hash", "surrogate"]

_DEFAULT_MODEL = "english"


@dataclass(frozen=True)
class _Settings:
    models: list[str]
    rules: list[str]
    hide: list[str] | None
    key: bytes | None = field(repr=False)
    backend: str
    threads: int | None


def load(
    models: Location | Iterable[Location] = _DEFAULT_MODEL,
    *,
    rules: Location | Iterable[Location] = (),
    hide: Strings | None = None,
    key: bytes | None = None,
    backend: Literal["auto", "cuda", "simd", "ejml"] = "auto",
    threads: int | None = None,
) -> Nestner:
    """Loads models. Do it once, and share the result between threads.

    Args:
        models: bundled names or model folders. "none" runs only rules.
        rules: files of phrases and regular expressions.
        hide: the labels that redact hides, if not all personal data. A GLiNER model looks for new ones.
        key: a secret of at least 16 bytes, from which hashes and surrogates follow.
        backend: where the models run.
        threads: how many work on a call. The default is one for each processor.
    """
    names = [
        os.path.abspath(model) if not isinstance(model, str) or os.path.isdir(model) else model
        for model in _several(models)
    ]
    files = [os.path.abspath(file) for file in _several(rules)]
    labels = None if hide is None else [hide] if isinstance(hide, str) else list(hide)
    return Nestner(_Settings(names or ["none"], files, labels, key, backend, threads))


class Nestner:
    """What load gives. Each method takes one text or many, and many at once are faster."""

    def __init__(self, settings: _Settings) -> None:
        self._settings = settings
        self._loading = threading.Lock()
        self._redactor: Any = None
        with java():
            self._rules = [java_class("org.nestner.corpus.Rules").read(java_path(file)) for file in settings.rules]
            self._recognizer = self._build(java_class("org.nestner.Recognizer").builder(), settings.models)
        self._open = [self._recognizer]
        # The weights are outside both heaps, so neither collector would free them.
        self._close = weakref.finalize(self, _close_all, self._open, os.getpid())
        self._close.atexit = False

    @property
    def labels(self) -> list[str]:
        """The labels that recognize can give."""
        with java():
            return [str(label) for label in self._recognizer.labels()]

    @property
    def hidden_labels(self) -> list[str]:
        """The labels that redact hides by default."""
        with java():
            return [str(label) for label in self._loaded_redactor().labels()]

    @overload
    def recognize(  # type: ignore[overload-overlap]
        self, texts: str, *, labels: Strings | None = None, alternatives: int = 0, min_score: float = 0
    ) -> list[Mention]: ...

    @overload
    def recognize(
        self, texts: Iterable[str], *, labels: Strings | None = None, alternatives: int = 0, min_score: float = 0
    ) -> list[list[Mention]]: ...

    def recognize(
        self, texts: Strings, *, labels: Strings | None = None, alternatives: int = 0, min_score: float = 0
    ) -> list[Mention] | list[list[Mention]]:
        """Finds mentions, ordered by start and then longest first.

        Args:
            labels: keeps only these. A GLiNER model looks for whatever they name.
            alternatives: how many runner-up labels each mention gets.
            min_score: drops mentions that score lower.
        """
        batch = _wire.as_batch(texts)
        with java():
            options = java_class("org.nestner.Options").defaults()
            if labels is not None:
                options = options.labels(java_list(labels))
            if alternatives:
                options = options.alternatives(alternatives)
            if min_score:
                options = options.minScore(float(min_score))
            found = _wire.recognize(batch, self._recognizer, options)
        return found[0] if isinstance(texts, str) else found

    @overload
    def redact(  # type: ignore[overload-overlap]
        self,
        texts: str,
        mapping: Mapping | None = None,
        *,
        labels: Strings | None = None,
        allow: Strings | None = None,
        hiding: Hiding | None = None,
    ) -> Redaction: ...

    @overload
    def redact(
        self,
        texts: Iterable[str],
        mapping: Mapping | None = None,
        *,
        labels: Strings | None = None,
        allow: Strings | None = None,
        hiding: Hiding | None = None,
    ) -> list[Redaction]: ...

    def redact(
        self,
        texts: Strings,
        mapping: Mapping | None = None,
        *,
        labels: Strings | None = None,
        allow: Strings | None = None,
        hiding: Hiding | None = None,
    ) -> Redaction | list[Redaction]:
        """Hides personal data, and whatever the rules and further models find.

        Args:
            mapping: keeps the pseudonyms, so that they recur and can be restored.
            labels: hides only these.
            allow: leaves these phrases readable.
            hiding: what takes the data's place. The default is its label, or a hash if there is a key.
        """
        batch = _wire.as_batch(texts)
        with java():
            redactor = self._loaded_redactor()
            if labels is not None:
                redactor = redactor.withLabels(java_list(labels))
            if allow is not None:
                redactor = redactor.withAllowed(java_list(allow))
            if hiding is not None:
                redactor = redactor.withHiding(java_enum("org.nestner.redact.Hiding", hiding))
            redactions = _wire.redact(batch, redactor, None if mapping is None else _java_mapping(mapping))
        return redactions[0] if isinstance(texts, str) else redactions

    @overload
    def restore(self, texts: str, mapping: Mapping) -> str: ...  # type: ignore[overload-overlap]

    @overload
    def restore(self, texts: Iterable[str], mapping: Mapping) -> list[str]: ...

    def restore(self, texts: Strings, mapping: Mapping) -> str | list[str]:
        """Replaces each pseudonym that the mapping knows by its original."""
        batch = _wire.as_batch(texts)
        with java():
            restored = _wire.restore(batch, _java_mapping(mapping))
        return restored[0] if isinstance(texts, str) else restored

    def close(self) -> None:
        """Waits for running calls, and frees the models."""
        with self._loading:
            self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Nestner, (self._settings,)

    def _loaded_redactor(self) -> Any:
        with self._loading:
            if not self._close.alive:
                raise NestnerError("These models have been closed.")
            if self._redactor is None:
                builder = java_class("org.nestner.redact.Redactor").builder()
                if self._settings.hide is not None:
                    builder.labels(java_list(self._settings.hide))
                if self._settings.key is not None:
                    builder.key(self._settings.key)
                further = [model for model in self._settings.models if model != _DEFAULT_MODEL]
                self._redactor = self._build(builder, further)
                self._open.append(self._redactor)
            return self._redactor

    def _build(self, builder: Any, models: list[str]) -> Any:
        for model in models:
            builder.model(model)
        for rules in self._rules:
            builder.source(rules)
        if self._settings.threads is not None:
            builder.threads(self._settings.threads)
        return builder.backend(java_enum("org.nestner.Backend", self._settings.backend)).build()


def _several(locations: Location | Iterable[Location]) -> list[Location]:
    return [locations] if isinstance(locations, (str, os.PathLike)) else list(locations)


def _java_mapping(mapping: Mapping) -> Any:
    if not isinstance(mapping, Mapping):
        raise TypeError(f"mapping must be a nestner.Mapping, not {type(mapping).__name__}.")
    return mapping._java


def _close_all(resources: list[Any], owner: int) -> None:
    if owner == os.getpid():
        with java():
            for resource in resources:
                resource.close()
