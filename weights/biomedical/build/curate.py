"""Completes all the corpora and the raw abstracts with a model's labels, and corrects its chemicals.

    curate.py DATA PREDICTIONS

The corpora and `abstracts.jsonl` are in the working folder, and the predictions cover them in the order of `inputs`.
"""

import itertools
import re
import sys
from collections import defaultdict
from pathlib import Path

import abstracts
import lexicon
import variants
from abstracts import Document
from complete import conflicts
from lexicon import Lexicon

GENIA_LABELS = {"protein", "DNA", "RNA", "cell_line", "cell_type"}
MARKED = {
    "bc5cdr": {"chemical", "disease"},
    "ncbi-disease": {"disease"},
    "genia": GENIA_LABELS,
    "cg": {"chemical"},
    "pc": {"chemical"},
}
# Where guidelines differ, this corpus decides: its chemicals stay as they are, and it counts twice.
REFERENCE = "bc5cdr"
DRUG_CODE = re.compile(r"[A-Z]{2,4}[- ]?\d{3,}\w?")


def inputs() -> list[tuple[str, str, Path]]:
    gold = [(corpus, part, Path(f"{corpus}-{part}.jsonl")) for corpus in abstracts.CORPORA for part in ("train", "dev")]
    return [*gold, ("abstracts", "raw", Path("abstracts.jsonl"))]


def as_text(document: Document) -> Document:
    if "tokens" not in document:
        return document
    starts = list(itertools.accumulate((len(token) + 1 for token in document["tokens"]), initial=0))
    mentions = [m | {"start": starts[m["start"]], "end": starts[m["end"]] - 1} for m in document["entities"]]
    return {"text": " ".join(document["tokens"]), "entities": mentions}


def overlap(one: Document, other: Document) -> bool:
    return bool(one["start"] < other["end"] and other["start"] < one["end"])


def contains(outer: Document, inner: Document) -> bool:
    return bool(outer["start"] <= inner["start"] and inner["end"] <= outer["end"])


def chemical(start: int, end: int) -> Document:
    return {"start": start, "end": end, "label": "chemical"}


def is_credible(mention: Document, text: str, chemicals: list[Document], known: Lexicon) -> bool:
    """A symbol that the text defines follows its long form. Any other must be known, or be a drug's code."""
    written = text[mention["start"] : mention["end"]]
    name = lexicon.name(written)
    if not lexicon.is_symbol(written):
        return name not in known.genes
    if definition := re.search(rf"(?<=[a-z]) [(\[] ?{re.escape(written)}s? ?[,;)\]]", text):
        return any(each["end"] == definition.start() for each in chemicals)
    return len(written) > 1 and (name in known.chemicals or name not in known.genes and bool(DRUG_CODE.fullmatch(written)))


def predicted_chemicals(text: str, others: list[Document], found: list[Document], known: Lexicon) -> list[Document]:
    """Those that the model and the lexicon find, outside genes and their products."""
    listed = [chemical(*each) for each in known.sure.ranges(text)]
    added = [
        new
        for new in listed
        if not any(overlap(new, m) for m in others) and all(contains(new, m) for m in found if overlap(new, m))
    ]
    chemicals = added + [m for m in found if not any(overlap(m, new) for new in added)]
    genes = [m for m in others if m["label"] in lexicon.GENE_LABELS]
    return [
        m
        for m in chemicals
        if is_credible(m, text, chemicals, known)
        and not any(contains(gene, m) and (gene["label"] == "gene" or not contains(m, gene)) for gene in genes)
    ]


def corrected(text: str, chemicals: list[Document], others: list[Document], are_gold: bool, known: Lexicon) -> list[Document]:
    if are_gold:
        classes = [chemical(*each) for each in known.classes.ranges(text)]
        chemicals = chemicals + [new for new in classes if not any(overlap(new, m) for m in chemicals + others)]
    else:
        chemicals = predicted_chemicals(text, others, chemicals, known)
    excluded = [chemical(*each) for each in variants.ranges(text)]
    return [
        m
        for m in chemicals
        if tuple(abstracts.WORD.findall(text[m["start"] : m["end"]].lower())) not in known.not_chemicals
        and not any(overlap(m, each) for each in excluded)
    ]


def curated(document: Document, predicted: list[Document], corpus: str, known: Lexicon) -> Document:
    text, gold, marked = document["text"], document["entities"], MARKED.get(corpus, set())
    mentions = gold + [
        m
        for m in predicted
        if m["label"] not in marked and not any(conflicts(m, own) for own in gold if own["label"] != "gene")
    ]
    chemicals = [m for m in mentions if m["label"] == "chemical"]
    others = [m for m in mentions if m["label"] != "chemical"]
    if corpus != REFERENCE:
        chemicals = corrected(text, chemicals, others, "chemical" in marked, known)
    others = [m for m in others if m["label"] != "gene" and not any(contains(m, c) and contains(c, m) for c in chemicals)]
    return {"text": text, "entities": [{key: m[key] for key in ("start", "end", "label")} for m in others + chemicals]}


def main(data: Path, predictions: Path) -> None:
    corpora = [(corpus, part, [as_text({"entities": []} | each) for each in abstracts.read(path)]) for corpus, part, path in inputs()]
    training = [(corpus, each) for corpus, part, documents in corpora if part == "train" for each in documents]
    marking = [each for corpus, each in training if "chemical" in MARKED.get(corpus, ())]
    known = Lexicon(data, [each for _, each in training], marking)
    predicted = map(as_text, abstracts.read(predictions))
    parts: dict[str, list[Document]] = defaultdict(list)
    for corpus, part, documents in corpora:
        copies = 2 if corpus == REFERENCE else 1
        parts[part] += copies * [curated(each, next(predicted)["entities"], corpus, known) for each in documents]
    abstracts.write(Path("curated-dev.jsonl"), parts["dev"])
    abstracts.write(Path("curated-train.jsonl"), parts["train"])
    abstracts.write(Path("curated-all.jsonl"), parts["train"] + parts["raw"])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
