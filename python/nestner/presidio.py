"""A recognizer for Presidio: analyzer.registry.add_recognizer(NestnerRecognizer())."""

from collections.abc import Sequence

from presidio_analyzer import AnalysisExplanation, EntityRecognizer, RecognizerResult

import nestner

_ENTITY_TYPES = {
    "ORG": "ORGANIZATION",
    "GPE": "LOCATION",
    "LOC": "LOCATION",
    "FAC": "LOCATION",
    "ADDRESS": "LOCATION",
    "POSTCODE": "LOCATION",
    "EMAIL": "EMAIL_ADDRESS",
    "PHONE": "PHONE_NUMBER",
    "CARD": "CREDIT_CARD",
    "IBAN": "IBAN_CODE",
    "SSN": "US_SSN",
    "BIRTH_DATE": "DATE_TIME",
}


class NestnerRecognizer(EntityRecognizer):  # type: ignore[misc]
    """Finds what redact would hide, under Presidio's names where it has them."""

    def __init__(self, ner: nestner.Nestner | None = None, supported_language: str = "en") -> None:
        self._ner = nestner.load() if ner is None else ner
        self._types = {label: _ENTITY_TYPES.get(label, label) for label in self._ner.hidden_labels}
        super().__init__(sorted(set(self._types.values())), supported_language=supported_language)

    def load(self) -> None:
        """The constructor has loaded the models."""

    def analyze(
        self, text: str, entities: Sequence[str] | None = None, nlp_artifacts: object = None
    ) -> list[RecognizerResult]:
        labels = [label for label, name in self._types.items() if not entities or name in entities]
        if not labels:
            return []
        return [self._result(each.span) for each in self._ner.redact(text, labels=labels).replacements]

    def _result(self, span: nestner.Span) -> RecognizerResult:
        why = AnalysisExplanation(self.name, span.score, textual_explanation=f"nestner found {span.label}")
        return RecognizerResult(_ENTITY_TYPES.get(span.label, span.label), span.start, span.end, span.score, why)
