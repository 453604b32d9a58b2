"""The corpora, under the model's labels."""

import gzip
import json
import lzma
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Document = dict[str, Any]

# BC5CDR's dev set is as large as its training set, so all but this much of it is trained on.
HELD_ABSTRACTS = 100
RUN_WORDS = 10
WORD = re.compile(r"[^\W_]+|\S")

CORPORA = ("bc5cdr", "ncbi-disease", "genia", "cg", "pc", "epi")
# The BioNLP corpora's genes are no label of the model. They only say what is not a chemical.
BIONLP_LABELS = {
    "Simple_chemical": "chemical",
    "Gene_or_gene_product": "gene",
    "Complex": "gene",
    "Protein": "gene",
}


def read(path: Path) -> list[Document]:
    opener: Any = {".gz": gzip.open, ".xz": lzma.open}.get(path.suffix, open)
    with opener(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write(path: Path, documents: Iterable[Document]) -> None:
    path.write_text("".join(json.dumps(each) + "\n" for each in documents), encoding="utf-8")


def gold(data: Path, corpus: str, part: str) -> list[Document]:
    if corpus == "genia":
        return read(data / "genia" / f"{part}.jsonl.xz")
    if corpus in ("cg", "pc", "epi"):
        return [
            each | {"entities": [m | {"label": BIONLP_LABELS[m["label"]]} for m in each["entities"] if m["label"] in BIONLP_LABELS]}
            for each in read(data / "biomedical" / "bionlp" / f"{corpus}-{part}.jsonl.gz")
        ]
    folder = data / "biomedical" / corpus
    documents = read(folder / f"{part}.jsonl.gz")
    if corpus == "bc5cdr" and part == "dev":
        documents = documents[:HELD_ABSTRACTS]
    elif corpus == "bc5cdr" and part == "train":
        documents += read(folder / "dev.jsonl.gz")[HELD_ABSTRACTS:]
    for document in documents:
        for mention in document["entities"]:
            mention["label"] = "chemical" if mention["label"] == "Chemical" else "disease"
    return documents


def words(document: Document) -> list[str]:
    return WORD.findall(document.get("text") or " ".join(document["tokens"]))


def runs(document: Document) -> Iterator[tuple[str, ...]]:
    plain = [word.lower() for word in words(document) if word.isalnum()]
    return zip(*(plain[start:] for start in range(RUN_WORDS)))


def unlabelled(data: Path, most_of_each: int | None) -> list[Document]:
    """The raw text, without the annotated abstracts and whatever repeats a dev or test text."""
    held = [each for name in CORPORA for part in ("dev", "test") for each in gold(data, name, part)]
    annotated = held + [each for name in CORPORA for each in gold(data, name, "train")]
    ids = {str(each["id"]) for each in annotated}
    held_runs = {run for each in held for run in runs(each)}
    return [
        each
        for path in sorted((data / "biomedical" / "text").glob("*.jsonl.gz"))
        for each in read(path)[:most_of_each]
        if str(each["id"]) not in ids and held_runs.isdisjoint(runs(each))
    ]
