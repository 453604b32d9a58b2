"""Turns what the teacher and the gold corpora say of a sentence into its outermost mentions."""
import re

import scoring
from corpora import Mention
from markup import NUMBERS, PLACES
from sources import Sentence

ADDRESS = re.compile(r"https?://\S+|www\.\S+|[\w.+-]*@[\w.-]+")
LEADING = re.compile(r"(?:[\s\"“”‘’'`(\[#*:,;–—-]|(?:the|an?)\s)+", re.IGNORECASE)
LEADING_OF_NUMBER = re.compile(r"(?:[\s\"“”‘’'`(\[:,;]|the\s)+", re.IGNORECASE)
TRAILING = re.compile(r"(?:\s?['’]s|[\s\"“”‘’'`(\[:,;–—-])+$", re.IGNORECASE)
CURRENCY = re.compile(r"(?:\b[A-Z]{1,2})?[$£€¥] ?$")
FACILITY = re.compile(
    r"\b(airport|arena|ave|avenue|bar|bridge|cafe|cent(er|re)|church|club|hall|hotel|house|mall|museum|park|pub"
    r"|rd|road|square|st|stadium|station|street|theat(er|re))\.?$",
    re.IGNORECASE,
)
OWN_LABELS = {"person": "PERSON", "organisation": "ORG", "place": "GPE"}
GOLD_LABELS = {
    "PER": "PERSON",
    "person": "PERSON",
    "ORG": "ORG",
    "corporation": "ORG",
    "group": "ORG",
    "LOC": "GPE",
    "location": "GPE",
    "product": "PRODUCT",
    "creative-work": "WORK_OF_ART",
} | {label: own for kind, own in OWN_LABELS.items() for label in scoring.LABELS[kind].split() if label.islower()}
TWEETS = {"btc", "wnut17"}
# GUM marks whole phrases, so its labels are not used.
GOLD_SOURCES = TWEETS | {"crossner"}


def kind(label: str) -> str:
    """The gold corpora have one label for all places."""
    return "GPE" if label in PLACES else label


def tidy(text: str, mentions: list[Mention]) -> list[Mention]:
    """No article, possessive or stray punctuation at an edge, a sum has its sign, and no address is a name."""
    addresses = [match.span() for match in ADDRESS.finditer(text)]
    tidied = []
    for start, end, label in mentions:
        if leading := (LEADING_OF_NUMBER if label in NUMBERS else LEADING).match(text, start, end):
            start = leading.end()
        if label not in NUMBERS and (trailing := TRAILING.search(text, start, end)):
            end = trailing.start()
        if text[start:end].endswith(")") and "(" not in text[start:end]:
            end -= 1
        if label == "MONEY" and (sign := CURRENCY.search(text, 0, start)):
            start = sign.start()
        if re.search(r"\w", text[start:end]) and not any(a < end and start < b for a, b in addresses):
            tidied.append(Mention(start, end, label))
    return tidied


def outermost(sentence: Sentence, usual_label: dict[str, str]) -> list[Mention]:
    """Gold wins, except where the teacher says what it also says of that name in tidy text."""
    text = sentence.text
    taught = tidy(text, sentence.taught)
    if sentence.source not in GOLD_SOURCES:
        return taught

    def is_usual(mention: Mention) -> bool:
        return kind(usual_label.get(text[mention.start : mention.end].lower(), "")) == kind(mention.label)

    merged = []
    for start, end, gold_label in tidy(text, [m for m in sentence.gold if m.label in GOLD_LABELS]):
        label = GOLD_LABELS[gold_label]
        same = next((mention for mention in taught if mention[:2] == (start, end)), None)
        if same and (kind(same.label) == label or same.label in ("NORP", "EVENT") or is_usual(same)):
            label = same.label
        elif label == "GPE" and FACILITY.search(text[start:end]):
            label = "FAC"
        merged.append(Mention(start, end, label))
    unmarked = [m for m in taught if not any(m.start < gold.end and gold.start < m.end for gold in merged)]
    return merged + [m for m in unmarked if kind(m.label) not in ("PERSON", "ORG", "GPE") or is_usual(m)]
