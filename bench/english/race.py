"""Races the english model against spaCy and CoreNLP, from raw text to mentions, on one core."""
import argparse
import json
import random
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

import contenders
import corpora
import gum
import nne
import scoring
from contenders import BENCH, Contender
from corpora import Labelled

WORDS_A_ROUND = 20_000
WARM_UP_ROUNDS = 4
# A slow contender reads this share of a round's paragraphs, and is scored only on text as written.
SLOW_SHARE = 0.05
BERT = "dslim/bert-base-NER"

Row = dict[str, Any]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/compare --english", description=__doc__)
    parser.add_argument("--english", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--sizes", action="store_true", help="time three sizes of job instead, start-up included")
    parser.add_argument("--model", default="english", help="a bundled model or a folder, in place of english")
    parser.add_argument("--dev", action="store_true", help="score on the dev sets, which are the ones to choose by")
    parser.add_argument("--alone", action="store_true", help="leave the other contenders out")
    parser.add_argument("--rounds", type=int, default=9, help="how many turns each contender is timed for; 0 only scores")
    parser.add_argument("--treebank", type=Path, help="NLTK's corpora/treebank/combined, to score nesting on NNE")
    parser.add_argument("--json", action="store_true", help="print one object a line")
    return parser.parse_args()


def flat_sets(data: Path, dev: bool) -> dict[str, list[Labelled]]:
    part = "dev" if dev else "test"
    return {
        "EWT": corpora.read(data / "uner" / f"ewt-{part}.jsonl.gz"),
        "GUM": gum.read(data / "gum", part),
        "WNUT": corpora.read(data / "wnut17" / f"{part}.jsonl.gz"),
        "CrossNER": corpora.read(data / "crossner" / f"{part}.jsonl.gz"),
    }


def accuracy(contender: Contender, sets: dict[str, list[Labelled]]) -> Row:
    def f1(sentences: list[Labelled]) -> float:
        return scoring.outermost(sentences, contender.find([s.text for s in sentences])[1]).f1

    row = {name: f1(sentences) for name, sentences in sets.items() if name in ("EWT", "GUM") or not contender.is_slow}
    for name in () if contender.is_slow else ("EWT", "GUM"):
        row[f"{name} capitals"] = f1(scoring.recased(sets[name], str.upper))
        row[f"{name} lower case"] = f1(scoring.recased(sets[name], str.lower))
        row[f"{name} headlines"] = f1(scoring.headlined(sets[name]))
    return row


def nesting(contender: Contender, sentences: list[Labelled], name: str) -> Row:
    score = scoring.inner(sentences, contender.find([s.text for s in sentences])[1])
    return {f"{name} inner precision": score.precision, f"{name} inner recall": score.recall, f"{name} inner names": score.gold}


def rounds_of_text(data: Path, count: int) -> list[list[str]]:
    """Whole articles, a paragraph a text. No round repeats an earlier one while there is news left."""
    files = [data / "text" / f"{name}.jsonl.gz" for name in ("wikinews", "onestop-news")]
    articles = [row["text"] for file in files for row in corpora.records(file)]
    random.Random(1).shuffle(articles)
    paragraphs = [" ".join(line.split()) for article in articles for line in article.splitlines() if line.strip()]
    size = WORDS_A_ROUND * len(paragraphs) // sum(len(text.split()) for text in paragraphs)
    return [[paragraphs[i % len(paragraphs)] for i in range(turn * size, (turn + 1) * size)] for turn in range(count)]


def speeds(field: list[Contender], rounds: list[list[str]]) -> list[Row]:
    rates: dict[Contender, list[float]] = {contender: [] for contender in field}
    for turn, texts in enumerate(rounds):
        for contender in field[turn % len(field) :] + field[: turn % len(field)]:
            own = texts[:: round(1 / SLOW_SHARE)] if contender.is_slow else texts
            seconds, _ = contender.find(own)
            if turn >= WARM_UP_ROUNDS:
                rates[contender].append(sum(len(text.split()) for text in own) / seconds)
    rows = []
    for own_rates in rates.values():
        leads = [ours / theirs for ours, theirs in zip(rates[field[0]], own_rates, strict=True)]
        low, median, high = statistics.quantiles(leads * 2 if len(leads) == 1 else leads, method="inclusive")
        rate = statistics.median(own_rates)
        rows.append({"words a second": rate, "our lead": median, "lower quartile": low, "upper quartile": high})
    return rows


def others() -> list[Contender]:
    bert = BENCH / "target" / "bert-base-NER"
    if not bert.exists():
        subprocess.run([BENCH.parent / "nestner", "import", BERT, "--out", bert], check=True, stdout=sys.stderr)
    return [
        contenders.spacy("en_core_web_sm"),
        contenders.spacy("en_core_web_lg"),
        contenders.corenlp("CoreNLP ner", "pipeline", is_slow=True),
        contenders.corenlp("CoreNLP 3-class CRF", "crf"),
        contenders.nestner("nestner bert-base-NER", str(bert), is_slow=True),
    ]


def print_table(rows: list[Row]) -> None:
    def cell(value: float | None) -> str:
        return "" if value is None else f"{value:,.0f}" if value >= 100 else f"{value:.1f}"

    print("", "", *(row["name"] for row in rows), "", sep=" | ")
    for key in list(rows[0])[1:]:
        print("", key, *(cell(row.get(key)) for row in rows), "", sep=" | ")


def main() -> None:
    options = arguments()
    data = contenders.english_data()
    sets = flat_sets(data, options.dev)
    field = [contenders.nestner(f"nestner {options.model}", options.model), *([] if options.alone else others())]
    rows = [{"name": contender.name} | accuracy(contender, sets) for contender in field]
    for row, contender in zip(rows, field, strict=True):
        row |= {} if contender.is_slow else nesting(contender, sets["GUM"], "GUM")
    if options.treebank:
        archive = data / "nne-sample" / "nne-sections-00-01.tar.gz"
        for section in ("00",) if options.dev else ("00", "01"):
            sentences = nne.read(archive, options.treebank, section)
            for row, contender in zip(rows, field, strict=True):
                row |= {} if contender.is_slow else nesting(contender, sentences, f"NNE {section}")
    if options.rounds > 0:
        for contender in field:
            contender.keep_to_one_core()
        for row, speed in zip(rows, speeds(field, rounds_of_text(data, WARM_UP_ROUNDS + options.rounds)), strict=True):
            row |= speed
    for contender in field:
        contender.close()
    if options.json:
        print(*map(json.dumps, rows), sep="\n")
    else:
        print_table(rows)


if __name__ == "__main__":
    main()
