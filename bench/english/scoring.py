"""Scores people, organisations and places, under one mapping of labels for every corpus and every contender."""
import re
from collections.abc import Callable
from typing import NamedTuple

from corpora import Labelled, Mention

LABELS = {
    "person": "PER PERSON person politician scientist writer researcher musicalartist",
    "organisation": "ORG ORGANIZATION organization corporation group organisation politicalparty university band"
    " ORGCORP ORGEDU ORGPOLITICAL ORGRELIGIOUS ORGOTHER GOVERNMENT MEDIA BAND SPORTSTEAM ARMY HOTEL HOSPITAL MUSEUM",
    "place": "LOC GPE FAC LOCATION place location country CITY STATE COUNTRY REGION CONTINENT RIVER OCEAN SUBURB"
    " LOCATIONOTHER FACILITY BUILDING STREET AIRPORT BRIDGE STADIUM STATION ATTRACTION",
}
KIND = {label: kind for kind, labels in LABELS.items() for label in labels.split()}
NAME = re.compile(r"(?:the\s+|[@#])?(.+?)(?:\s?['’]s?|\.)?", re.IGNORECASE)


class Score(NamedTuple):
    """Precision is `right` of `found`, and recall is `recalled` of `gold`."""

    right: int
    found: int
    recalled: int
    gold: int

    @property
    def precision(self) -> float:
        return 100 * self.right / max(1, self.found)

    @property
    def recall(self) -> float:
        return 100 * self.recalled / max(1, self.gold)

    @property
    def f1(self) -> float:
        return 100 * (self.right + self.recalled) / max(1, self.found + self.gold)


def covers(outer: Mention, inner: Mention) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end and outer[:2] != inner[:2]


def bare(text: str, mention: Mention) -> Mention:
    """Corpora and models disagree on a leading "the", a possessive and a final stop, so none of them counts."""
    name = NAME.fullmatch(text, mention.start, mention.end)
    return Mention(*name.span(1), mention.label) if name else mention


def levels(text: str, mentions: list[Mention]) -> tuple[set[Mention], set[Mention]]:
    """The outermost people, organisations and places, and those inside a mention with any label."""
    names = [bare(text, mention) for mention in mentions]
    mapped = {Mention(start, end, KIND[label]) for start, end, label in names if label in KIND}
    nested = {name for name in mapped if any(covers(host, name) for host in names)}
    return mapped - nested, nested


def outermost(gold: list[Labelled], found: list[list[Mention]]) -> Score:
    pairs = [(levels(*sentence)[0], levels(sentence.text, own)[0]) for sentence, own in zip(gold, found, strict=True)]
    right = sum(len(wanted & own) for wanted, own in pairs)
    return Score(right, sum(len(own) for _, own in pairs), right, sum(len(wanted) for wanted, _ in pairs))


def inner(gold: list[Labelled], found: list[list[Mention]]) -> Score:
    """An inner name counts whether or not the name around it is right."""
    right = predicted = recalled = wanted = 0
    for sentence, own in zip(gold, found, strict=True):
        (gold_outer, gold_inner), (own_outer, own_inner) = levels(*sentence), levels(sentence.text, own)
        right += len(own_inner & (gold_outer | gold_inner))
        predicted += len(own_inner)
        recalled += len(gold_inner & (own_outer | own_inner))
        wanted += len(gold_inner)
    return Score(right, predicted, recalled, wanted)


def recased(sentences: list[Labelled], change: Callable[[str], str]) -> list[Labelled]:
    """A letter that would become two, such as ß, stays, so that the offsets hold."""
    return [
        Labelled("".join(change(c) if len(change(c)) == 1 else c for c in text), mentions) for text, mentions in sentences
    ]


def headlined(sentences: list[Labelled]) -> list[Labelled]:
    def capitalise(word: re.Match[str]) -> str:
        return word[0].upper()

    return [Labelled(re.sub(r"(?<![\w'’])[a-z](?=\w{3})", capitalise, text), mentions) for text, mentions in sentences]
