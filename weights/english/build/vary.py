"""Varies labelled sentences, so that the student learns from context and spelling and not from one set of names."""
import itertools
import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

import markup
from markup import Name, Parts

SWAPPED = {"PERSON", "ORG", "GPE", "LOC", "FAC", "NORP", "PRODUCT", "EVENT", "WORK_OF_ART"}
SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "the", "to"}


def shape(before: str, name: Name) -> tuple[str, bool, bool]:
    """Names of one shape can stand in for each other."""
    is_one_word = name.label in ("PERSON", "NORP") and " " not in name.text
    return name.label, is_one_word, before.lower().endswith("the ")


def weight(name: Name, count: int) -> float:
    return math.sqrt(count) * (2 if any(markup.names(name.parts)) else 1)


class Swapper:
    """Draws names by the root of their frequency, so that rare ones are met often, and nested ones twice as often."""

    def __init__(self, sentences: Iterable[Parts], places: Iterable[str], chance: random.Random) -> None:
        self.chance = chance
        counts: defaultdict[tuple[str, bool, bool], Counter[Name]] = defaultdict(Counter)
        for parts in sentences:
            for before, name in markup.names(parts):
                if name.label in SWAPPED and name.text[0].isupper():
                    counts[shape(before, name)][name] += 1
        counts["GPE", False, False].update(Name("GPE", (place,)) for place in sorted(places))
        self.pools = {
            key: (list(names), list(itertools.accumulate(itertools.starmap(weight, names.items()))))
            for key, names in counts.items()
        }

    def draw(self, label: str, is_one_word: bool = False, after_the: bool = False) -> Name:
        names, weights = self.pools[label, is_one_word, after_the]
        [name] = self.chance.choices(names, cum_weights=weights)
        return self.with_other_place(name)

    def swap(self, parts: Parts, share: float) -> Parts:
        others = (
            self.draw(*shape(before, name))
            if shape(before, name) in self.pools and self.chance.random() < share
            else name
            for before, name in markup.names(parts)
        )
        return tuple(part if isinstance(part, str) else next(others) for part in parts)

    def with_other_place(self, name: Name) -> Name:
        def is_swapped(part: str | Name) -> bool:
            return isinstance(part, Name) and part.label == "GPE" and self.chance.random() < 0.5

        return Name(name.label, tuple(self.draw("GPE") if is_swapped(part) else part for part in name.parts))


def headline(text: str) -> str:
    return re.sub(r"(?<![\w'’])[a-z]+", lambda word: word[0] if word[0] in SMALL_WORDS else word[0].title(), text)


def recase(parts: Parts, chance: random.Random) -> Parts:
    def careless(parts: Parts) -> Parts:
        return tuple(p if isinstance(p, str) or chance.random() < 0.3 else markup.map_text((p,), str.lower)[0] for p in parts)

    draw = chance.random()
    if draw < 0.13:
        return markup.map_text(parts, str.lower)
    if draw < 0.24:
        return markup.map_text(parts, str.upper)
    if draw < 0.29:
        return markup.map_text(parts, headline)
    return careless(parts) if draw < 0.32 else parts


def retype(parts: Parts, chance: random.Random) -> Parts:
    """Other habits of typing: no final stop, the other kind of quote, or words as a treebank splits them."""
    draw = chance.random()
    if draw < 0.1 and isinstance(parts[-1], str) and len(parts) > 1:
        return (*parts[:-1], parts[-1].rstrip(" ."))
    if draw < 0.2:
        return markup.map_text(parts, lambda text: re.sub(r'(?<!\w)"(?=\w)', "“", text).replace('"', "”").replace("'", "’"))
    if draw < 0.3:
        return markup.map_text(parts, lambda text: re.sub(r"n(['’])t\b", r" n\1t", text))
    return parts
