"""Measures the inner labels against gold nesting, by putting them into the gold outermost names.

    check_inner.py DATA WORK [TREEBANK]
"""
import sys
from pathlib import Path

import corpus
import gum
import markup
import nne
import scoring
import sources
from corpora import Labelled, Mention
from inner import Gazetteer

HOST_LABELS = {"person": "PERSON", "organisation": "ORG", "place": "FAC"}
# Nothing is looked for inside the name of a country or a town.
TOWNS = {"CITY", "STATE", "COUNTRY", "CONTINENT"}


def nested(sentence: Labelled, gazetteer: Gazetteer) -> list[Mention]:
    text, gold = sentence
    hosts = []
    for start, end, label in gold:
        if not any(a <= start and end <= b and b - a > end - start for a, b, _ in gold):
            own = "GPE" if label in TOWNS else HOST_LABELS.get(scoring.KIND.get(label, ""), "EVENT")
            is_place = own == "FAC" and gazetteer.label_of.get(text[start:end]) in markup.PLACES
            hosts.append(Mention(start, end, gazetteer.label_of[text[start:end]] if is_place else own))
    return list(markup.mentions(gazetteer.nest_all(markup.mark(text, hosts))))


def main(data: Path, work: Path, treebank: Path | None = None) -> None:
    gazetteer = corpus.gazetteer_of(sources.labelled(work), data)
    sets = {"GUM train and dev": gum.read(data / "gum", "train") + gum.read(data / "gum", "dev")}
    if treebank:
        sets["NNE section 00"] = nne.read(data / "nne-sample" / "nne-sections-00-01.tar.gz", treebank, "00")
    for name, gold in sets.items():
        score = scoring.inner(gold, [nested(sentence, gazetteer) for sentence in gold])
        print(f"{name}: precision {score.precision:.1f}, recall {score.recall:.1f}, of {score.gold} inner names")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
