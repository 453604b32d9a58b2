"""What the training parts of the gold corpora know to be a chemical, or a gene."""

import itertools
import lzma
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import abstracts
import variants
from abstracts import Document

Name = tuple[str, ...]

GENIA_TRAINING_SENTENCES = 15_022
GENIA_CHEMICALS = {"G#lipid", "G#other_organic_compound", "G#inorganic", "G#atom", "G#carbohydrate", "G#nucleotide"}
GENE_LABELS = {"gene", "protein", "DNA", "RNA"}
LONGEST_NAME = 8
LEAST_SHARE_MARKED = 0.6


def is_symbol(text: str) -> bool:
    return not re.search("[a-z]{4}", text)


def name(text: str) -> Name:
    return tuple(abstracts.WORD.findall(text if is_symbol(text) else text.lower()))


class Matcher:
    def __init__(self, names: set[Name]) -> None:
        self.names = names
        self.openings = {each[0].lower() for each in names}

    def ranges(self, text: str) -> Iterator[tuple[int, int]]:
        """The longest of the names at each place, without overlap."""
        words = list(abstracts.WORD.finditer(text))
        free = 0
        for first, word in enumerate(words):
            if first < free or word[0].lower() not in self.openings:
                continue
            for end in range(min(len(words), first + LONGEST_NAME), first, -1):
                written = tuple(each[0] for each in words[first:end])
                if written in self.names or tuple(map(str.lower, written)) in self.names:
                    free = end
                    yield word.start(), words[end - 1].end()
                    break


def genia_chemicals(data: Path) -> Iterator[tuple[str, list[str]]]:
    """The ontology's chemicals, which the five-label corpus leaves out. Its longer terms include modifiers."""
    with lzma.open(data / "genia" / "GENIAcorpus3.02.xml.xz") as xml:
        sentences = ElementTree.parse(xml).iter("sentence")
    for sentence in itertools.islice(sentences, GENIA_TRAINING_SENTENCES):
        terms = [each.text or "" for each in sentence.iter("cons") if each.get("sem") in GENIA_CHEMICALS and not len(each)]
        yield "".join(sentence.itertext()), [each for each in terms if " " not in each]


def texts_of(document: Document, labels: set[str]) -> list[str]:
    return [document["text"][m["start"] : m["end"]] for m in document["entities"] if m["label"] in labels]


def listed(file: str) -> set[Name]:
    lines = Path(__file__).with_name(file).read_text(encoding="utf-8").splitlines()
    return {tuple(abstracts.WORD.findall(line + ending)) for line in lines if line[0] != "#" for ending in ("", "s")}


class Lexicon:
    """`documents` are the training parts, and `marking` those of them that mark chemicals."""

    def __init__(self, data: Path, documents: list[Document], marking: list[Document]) -> None:
        self.classes = Matcher(listed("classes.txt"))
        self.not_chemicals = listed("not-chemicals.txt")
        texts = [(each["text"], texts_of(each, {"chemical"})) for each in marking] + list(genia_chemicals(data))
        marked = Counter(name(each) for _, chemicals in texts for each in chemicals if not variants.ranges(each))
        as_gene = Counter(name(text) for each in documents for text in texts_of(each, GENE_LABELS))
        self.genes = {each for each, count in as_gene.items() if count > marked[each]}
        self.chemicals = set(marked) - self.genes - self.not_chemicals - {()}
        matcher = Matcher(self.chemicals)
        seen = Counter(name(text[start:end]) for text, _ in texts for start, end in matcher.ranges(text))
        sure = {
            each
            for each in self.chemicals
            if marked[each] >= max(5 if is_symbol("".join(each)) else 2, LEAST_SHARE_MARKED * seen[each])
            and len("".join(each)) > 2
        }
        self.sure = Matcher(self.classes.names | sure)
