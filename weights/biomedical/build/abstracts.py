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


def read(path: Path) -> list[Document]:
    opener: Any = {".gz": gzip.open, ".xz": lzma.open}.get(path.suffix, open)
    with opener(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write(path: Path, documents: Iterable[Document]) -> None:
    path.write_text("".join(json.dumps(each) + "\n" for each in documents), encoding="utf-8")


def gold(data: Path, corpus: str, part: str) -> list[Document]:
    if corpus == "genia":
        return read(data / "genia" / f"{part}.jsonl.xz")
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
    corpora = ["bc5cdr", "ncbi-disease", "genia"]
    held = [each for name in corpora for part in ("dev", "test") for each in gold(data, name, part)]
    annotated = held + [each for name in corpora for each in gold(data, name, "train")]
    ids = {str(each["id"]) for each in annotated}
    held_runs = {run for each in held for run in runs(each)}
    return [
        each
        for path in sorted((data / "biomedical" / "text").glob("*.jsonl.gz"))
        for each in read(path)[:most_of_each]
        if str(each["id"]) not in ids and held_runs.isdisjoint(runs(each))
    ]
