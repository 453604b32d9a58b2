"""Finds places, people and organisations inside longer names, from what the teacher calls them where they stand alone."""
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

import markup
from corpora import Mention
from markup import Name, Parts

WORD = re.compile(r"(?:[A-Z]\.)+|\w+(?:&\w+)?|\S")
HOSTS = {"ORG", "FAC", "LOC", "EVENT", "LAW", "WORK_OF_ART", "PRODUCT", "PERSON", "GPE"}
# "Harvard University" is Harvard, not something that holds it.
SAME_BODY = re.compile(
    r"inc|corp|co|ltd|llc|plc|ag|sa|corporation|company|group|holdings|international|industries"
    r"|party|university|college|institute|school|bank|department|ministry|committee|council|association"
    r"|the|of|for|and|[&.,]|fc|f\.c\.|club|motors?|n\.v\.|s\.a\.|pty|airlines|airways|records|news|magazine",
    re.IGNORECASE,
)
# "South America" is no part of the country, nor "New Guinea" of Guinea.
STARTS_OTHER_PLACE = {"new", "north", "south", "latin", "central", "san", "st", "saint", "fort"}
NAME = r"(?P<name>[A-Z]\w+(?: [A-Z]\w+)?)"
NAMED_AFTER_PLACE = [
    re.compile(rf"(University|Bank|Diocese|Archdiocese|Port|Battle|Siege|Treaty|Congress|Council|Peace|Gulf) of {NAME}"),
    re.compile(rf"{NAME} ((International |Regional )?Airport|Cathedral|Castle|Zoo|(City|Town|County) Council|Grammar School)"),
]
# In these, a lone surname is someone's. In "Ford Motor" it is only the firm's.
NAMED_AFTER_PERSON = re.compile(
    r"foundation|institute|museum|library|hospital|memorial|commission|administration|trust|prize|award|medal|lecture|hall"
    r"|cent(er|re)|theat(er|re)|gallery|observatory|laboratory|stadium|tower|building|bridge|doctrine|act|plan|report|papers",
    re.IGNORECASE,
)
# "Los Angeles County" and "State of Ohio" hold a place, and "New York City" and "West Virginia" do not.
AROUND_PLACE = {"county", "province", "district", "prefecture", "region", "metropolitan", "area", "greater", "of"}


class Gazetteer:
    """The names that the teacher labels the same way nearly wherever it meets them."""

    def __init__(self, sentences: Iterable[Parts], places: set[str]) -> None:
        labels: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.common: Counter[str] = Counter()
        self.first_names: Counter[str] = Counter()
        self.surnames: Counter[str] = Counter()
        for parts in sentences:
            self.common.update(word for word in WORD.findall(markup.plain(parts)) if word.islower())
            for _, name in markup.names(parts):
                labels[name.text][name.label] += 1
        self.label_of: dict[str, str] = {}
        for text, counts in labels.items():
            [(label, count)] = counts.most_common(1)
            words = WORD.findall(text)
            agreeing = counts["GPE"] + counts["LOC"] if label in ("GPE", "LOC") else count
            is_common_word = len(words) == 1 and not text.isupper() and self.common[text.lower()] > count / 4
            is_agreed = agreeing >= (0.5 if label == "GPE" else 0.7) * counts.total()
            is_attested = count > 1 or len(words) > 1 or label == "GPE"
            if is_agreed and is_attested and text[0].isupper() and len(text) > 1 and not is_common_word:
                self.label_of[text] = label
            if label == "PERSON" and len(words) == 2:
                self.first_names[words[0]] += 1
                self.surnames[words[1]] += 1
        self.places = {text for text in places if text not in labels or labels[text]["GPE"]}

    def label(self, text: str, words: list[str]) -> str | None:
        if text in self.label_of:
            return self.label_of[text]
        is_surname = self.surnames[text] > 0 and self.common[text.lower()] < 2 and text.istitle()
        return "GPE" if text in self.places else "PERSON" if is_surname or self.is_full_name(words) else None

    def nest(self, name: Name) -> Name:
        """The name with the longest names inside it marked, from the left, and those inside them in turn."""
        if name.label not in HOSTS:
            return name
        text = name.text
        words = list(WORD.finditer(text))
        found = []
        first = 0
        while first < len(words):
            inner = self.longest_from(name, words, first)
            found += [inner] if inner else []
            first = sum(word.end() <= inner.end for word in words) if inner else first + 1
        for match in filter(None, (pattern.fullmatch(text) for pattern in NAMED_AFTER_PLACE)):
            is_unknown = match["name"] not in self.label_of and not any(self.common[w.lower()] for w in match["name"].split())
            found = [Mention(*match.span("name"), "GPE")] if is_unknown and not found else found
        return Name(name.label, self.nest_all(markup.mark(text, found)))

    def nest_all(self, parts: Parts) -> Parts:
        return tuple(part if isinstance(part, str) else self.nest(part) for part in parts)

    def longest_from(self, host: Name, words: list[re.Match[str]], first: int) -> Mention | None:
        for last in range(len(words) - (first == 0), first, -1):
            start, end = words[first].start(), words[last - 1].end()
            before, inside, after = ([word[0] for word in part] for part in (words[:first], words[first:last], words[last:]))
            label = self.label(host.text[start:end], inside)
            if label and self.belongs(label, host.label, before, inside, after):
                return Mention(start, end, label)
        return None

    def is_full_name(self, words: list[str]) -> bool:
        """A first name, perhaps an initial, and a surname."""
        words = [word for word in words if not re.fullmatch(r"[A-Z]\.", word)]
        return (
            len(words) == 2
            and self.first_names[words[0]] >= 5
            and words[1].istitle()
            and not any(self.common[word.lower()] > 4 for word in words)
        )

    def belongs(self, label: str, host: str, before: list[str], inside: list[str], after: list[str]) -> bool:
        previous = before[-1].lower() if before else ""
        only_designators = all(map(SAME_BODY.fullmatch, before + after))
        if not any(word[0].isalnum() for word in before + after) or not inside[-1][0].isalnum():
            return False
        if "-" in before[-1:] + after[:1] and label == "PERSON":
            return False
        if host == "GPE":
            return label == "GPE" and (previous == "of" or all(word.lower() in AROUND_PLACE for word in before + after))
        if label in ("GPE", "LOC"):
            is_surname = bool(before) and self.is_full_name([before[-1], inside[0]])
            starts_other = previous in STARTS_OTHER_PLACE and (host == "LOC" or previous in ("new", "san"))
            return previous == "of" if host == "PERSON" else not (is_surname or starts_other)
        if label == "PERSON":
            is_firm = all(word.lower() in ("inc", "corp", "co", "ltd", "&", ".", ",") for word in before + after)
            if len(inside) == 1:
                is_honoured = after[:1] in (["'"], ["’"]) or any(map(NAMED_AFTER_PERSON.fullmatch, after))
                return host != "PERSON" and is_honoured and not before and self.common[inside[0].lower()] < 5
            return host != "PERSON" and not is_firm and not self.common[inside[-1].lower()] > 60
        if label == "ORG":
            is_generic = all(self.common[word.lower()] > 4 and not word.isupper() for word in inside)
            # As in "Boston Red Sox" and "American University of Beirut".
            is_short_form = only_designators or (after[0] in ("of", "for") if after else previous not in ("of", "for", "at"))
            return host not in ("PERSON", "LOC") and not is_generic and not (host == "ORG" and is_short_form)
        return False
