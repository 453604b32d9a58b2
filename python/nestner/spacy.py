"""A spaCy component that fills doc.spans: nlp.add_pipe("nestner")."""

from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup
from spacy.util import filter_spans, minibatch

import nestner


class SpanRecognizer:
    """Puts mentions in a span group, and their scores in its attrs["scores"], as spaCy's spancat does."""

    def __init__(self, ner: nestner.Nestner, labels: list[str] | None, spans_key: str, set_ents: bool) -> None:
        self._ner = ner
        self._labels = labels
        self._spans_key = spans_key
        self._set_ents = set_ents

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            found = self._ner.recognize([doc.text for doc in batch], labels=self._labels)
            for doc, mentions in zip(batch, found):
                self._annotate(doc, mentions)
                yield doc

    def _annotate(self, doc: Doc, mentions: list[nestner.Mention]) -> None:
        spans, scores = [], []
        for mention in mentions:
            span = doc.char_span(mention.start, mention.end, mention.label, alignment_mode="expand")
            if span is not None:
                spans.append(span)
                scores.append(mention.score)
        doc.spans[self._spans_key] = SpanGroup(doc, name=self._spans_key, spans=spans, attrs={"scores": scores})
        if self._set_ents:
            doc.set_ents(filter_spans(spans))


@Language.factory(
    "nestner",
    assigns=["doc.spans"],
    default_config={"models": ["english"], "rules": [], "labels": None, "spans_key": "sc", "set_ents": False},
)
def make_component(
    nlp: Language,
    name: str,
    models: str | list[str],
    rules: str | list[str],
    labels: list[str] | None,
    spans_key: str,
    set_ents: bool,
) -> SpanRecognizer:
    return SpanRecognizer(nestner.load(models, rules=rules), labels, spans_key, set_ents)
