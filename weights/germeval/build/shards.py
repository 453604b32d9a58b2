"""Writes the shards of text that the teacher labels. Each has the same mix of sources.

    shards.py DATA VECTORS WORK SHARDS SENTENCES_EACH
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path

import sentences
from sentences import Sentence
from variation import Names, Neighbours

TABLE_WORDS = 500_000
LONGEST_SENTENCE = 40
COURTS_SHARE = 0.13
MOBIE_SHARE = 0.04
INITIAL = re.compile(r"[A-Z]\.?|[A-Z] ?…")
LABEL_AFTER = {"in": "LOC", "aus": "LOC", "Stadt": "LOC", "Gemeinde": "LOC", "Landkreis": "LOC", "Firma": "ORG"} | (
    dict.fromkeys(("Herr", "Herrn", "Frau", "Dr.", "Zeuge", "Zeugen", "Zeugin", "Angeklagte", "Angeklagten", "Rechtsanwalt"), "PER")
)


def with_names(sentence: Sentence, names: Names) -> Sentence:
    """The courts replace names with initials."""
    parts = []
    for before, token in zip(("", *sentence.tokens), sentence.tokens):
        label = LABEL_AFTER.get(before) if INITIAL.fullmatch(token) else None
        parts.append(names.draw(label, "alone" if label == "PER" else "") if label else Sentence((token,)))
    return sentences.join(parts)


def court_prose(data: Path, gold: list[Sentence], names: Names, chance: random.Random) -> list[Sentence]:
    """Sentences that are no lists of citations, those that are likely to hold a name first."""
    seen = Counter(token for each in gold for token in each.tokens)
    named = Counter(token for each in gold for m in each.outermost() for token in each.tokens[m.start : m.end])
    prose = [
        with_names(each, names)
        for each in sentences.courts(data)
        if 6 <= len(each.tokens) <= LONGEST_SENTENCE and sum(token[0].isdigit() for token in each.tokens) <= 3
    ]

    def worth(sentence: Sentence) -> float:
        has_name = bool(sentence.mentions) or any(len(token) > 2 and 2 * named[token] > seen[token] for token in sentence.tokens)
        return has_name + 1.3 * chance.random()

    return sorted(prose, key=worth, reverse=True)


def main(data: Path, vectors: Path, work: Path, shards: int, size: int) -> None:
    chance = random.Random(1)
    gold = list(sentences.germeval(data))
    names, neighbours = Names(gold, chance), Neighbours(vectors, TABLE_WORDS, chance)
    count = shards * size
    text = court_prose(data, gold, names, chance)[: int(COURTS_SHARE * count)]
    text += [each for each in sentences.mobie(data) if len(each.tokens) <= LONGEST_SENTENCE][: int(MOBIE_SHARE * count)]
    weights = [(0.5 + len(each.mentions)) / len(each.tokens) ** 0.5 for each in gold]
    text += (neighbours.vary(names.swap(each, 0.6)) for each in chance.choices(gold, weights, k=count - len(text)))
    chance.shuffle(text)
    for shard in range(shards):
        sentences.write(work / f"text-{shard:02}.jsonl", ({"text": " ".join(each.tokens)} for each in text[shard::shards]))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3]), int(sys.argv[4]), int(sys.argv[5]))
