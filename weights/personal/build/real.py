"""The real text: sentences that `english` labelled with confidence, and tweets with their own labels."""
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from marks import MARKED, listed, mark
from passages import records

LABELS = {"PERSON": "PERSON", "ORG": "ORG", "GPE": "GPE", "LOC": "GPE", "FAC": "GPE",
          "PER": "PERSON", "person": "PERSON", "location": "GPE", "corporation": "ORG", "group": "ORG"}
SENTENCE_END = re.compile(r"(?<=[a-z)]{3}[.?!;]) (?=[A-Z(])(?![^\x01]*\x03)")
# `english` has no label for these, so a sentence that has one would teach the model to miss it.
UNLABELLED_ITEM = re.compile(r"\d{5}|\d{3}[-.) ]+\d{3,4}|@|\b(?:Street|Avenue|Road|Suite|Drive|Blvd|Boulevard|Box|Floor)\b"
                             r"|(?i:\bborn\b).{0,30}\d{4}|\([^)]*\d{4} ?[–-]|/s/|\x04")
FUNCTION_WORDS = set(listed("""of and to in is was for that with as on by or at from are were has had have be which will shall may would
but not it its his her their an a the this than who can could also into between during under such any all other"""))


def sentences(labelled: Path) -> list[str]:
    rows = [json.loads(line) for line in labelled.read_text(encoding="utf-8").splitlines()]
    lower = Counter(word for row in rows for word in re.findall(r"\b[a-z]+\b", row["text"]))
    found = []
    for row in rows:
        text, marked, at = row["text"], "", 0
        for entity in row["entities"]:
            name = text[entity["start"] : entity["end"]]
            # A contract's defined terms, such as "Executive", are taken for names.
            term = row["source"] == "contracts" and all(lower[word] > 8 for word in re.findall(r"\w+", name.lower()))
            if entity["label"] in LABELS and entity["start"] >= at and not (term and entity["label"] != "GPE"):
                marked += text[at : entity["start"]] + (mark(LABELS[entity["label"]], name) if entity["score"] > 0.6 else "\x04")
                at = entity["end"]
        found += [s for s in SENTENCE_END.split(marked + text[at:]) if 2 < len(s.split()) < 50 and not UNLABELLED_ITEM.search(s)]
    return list(dict.fromkeys(found))


def tweets(data: Path) -> Iterator[str]:
    """The training parts alone."""
    for path in [*(data / "btc" / f"{part}.jsonl.gz" for part in "abeg"), data / "wnut17" / "train.jsonl.gz"]:
        for row in records(path):
            words = row["tokens"]
            for entity in reversed(row["entities"]):
                if entity["label"] in LABELS:
                    name = " ".join(words[entity["start"] : entity["end"]])
                    handle = name.startswith("@") or words[entity["start"] - 1] == "@"
                    words[entity["start"] : entity["end"]] = [name if handle else mark(LABELS[entity["label"]], name)]
            text = re.sub(r"https?:\S*", "", " ".join(words)).replace(" n't", "n't")
            text = re.sub(r"@ ?([A-Za-z]\w{3,})(?![^\x01]*\x03)", lambda handle: "@" + mark("USERNAME", handle[1]), text)
            if text.strip():
                yield text


def names(texts: list[str], label: str) -> list[str]:
    return sorted({item[2] for text in texts for item in MARKED.finditer(text) if item[1] == label})


def phrases(texts: list[str]) -> list[str]:
    """Ordinary noun phrases, from which headings, keys and values are made."""
    found = (m[1] for text in texts for m in re.finditer(r"\b(?:the|a|an) ((?:[a-z]{3,} ){0,2}[a-z]{3,})(?= of| is| for| and|[.,])", text))
    return sorted({phrase for phrase in found if FUNCTION_WORDS.isdisjoint(phrase.split())})
