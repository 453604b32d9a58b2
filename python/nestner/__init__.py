"""Finds nested named entities, and hides and restores personal data.

import nestner

ner = nestner.load()
ner.recognize("The Bank of England hired Ada Lovelace.")
ner.redact("Ada Lovelace is on +44 20 7946 0958.").text  # PERSON is on PHONE.
"""

from nestner._jvm import NestnerError
from nestner._mapping import Mapping
from nestner._nestner import Nestner, load
from nestner._results import Alternative, Mention, Redaction, Replacement, Span

__all__ = [
    "Alternative",
    "Mapping",
    "Mention",
    "Nestner",
    "NestnerError",
    "Redaction",
    "Replacement",
    "Span",
    "load",
]
