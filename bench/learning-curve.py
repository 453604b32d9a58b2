#!/usr/bin/env python3
"""Trains nestner and spaCy on samples of a corpus, each with its defaults, and scores them.

Run it with a Python that has spaCy 3.8. TRAIN and TEST are JSON Lines with tokens.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import spacy
from spacy.tokens import Doc, DocBin, Span
from spacy.util import filter_spans

NESTNER = os.environ.get("NESTNER", str(Path(__file__).resolve().parents[1] / "nestner"))


def run(*command: object, work: Path) -> str:
    # An empty cache hides any installed word vectors.
    environment = os.environ | {"XDG_CACHE_HOME": str(work / "no-vectors")}
    with (work / "log").open("a", encoding="utf-8") as log:
        words = [str(word) for word in command]
        return subprocess.check_output(words, stderr=log, env=environment, text=True)


def train_nestner(sample: Path, test: Path, out: Path, *flags: str) -> None:
    model = out.with_suffix("")
    run(NESTNER, "train", "--resume", f"--train={sample}", f"--out={model}", *flags, work=out.parent)
    run(NESTNER, "predict", f"--model={model}", f"--out={out}", test, work=out.parent)


def spacy_corpus(lines: list[str], path: Path) -> Path:
    """spaCy's recogniser is flat, so it learns the outermost mentions."""
    corpus = DocBin()
    vocab = spacy.blank("en").vocab
    for sentence in map(json.loads, lines):
        doc = Doc(vocab, words=sentence["tokens"])
        spans = [Span(doc, m["start"], m["end"], m["label"]) for m in sentence["entities"]]
        doc.set_ents(filter_spans(spans))
        corpus.add(doc)
    corpus.to_disk(path)
    return path


def train_spacy(sample: Path, test: Path, out: Path) -> None:
    lines = sample.read_text(encoding="utf-8").splitlines()
    held = len(lines) // 10
    config, model = out.with_suffix(".cfg"), out.with_suffix("")
    spacy_command = [sys.executable, "-m", "spacy"]
    run(*spacy_command, "init", "config", "--force", "--pipeline=ner", config, work=out.parent)
    settings = [
        f"--paths.train={spacy_corpus(lines[held:], out.with_suffix('.train.spacy'))}",
        f"--paths.dev={spacy_corpus(lines[:held], out.with_suffix('.dev.spacy'))}",
        "--corpora.train.gold_preproc=true",
        "--corpora.dev.gold_preproc=true",
    ]
    run(*spacy_command, "train", config, f"--output={model}", *settings, work=out.parent)
    nlp = spacy.load(model / "model-best")
    with out.open("w", encoding="utf-8") as predictions:
        for sentence in map(json.loads, test.read_text(encoding="utf-8").splitlines()):
            doc = nlp(Doc(nlp.vocab, words=sentence["tokens"]))
            found = [{"start": m.start, "end": m.end, "label": m.label_} for m in doc.ents]
            print(json.dumps({"tokens": sentence["tokens"], "entities": found}), file=predictions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("out", type=Path, help="a new folder for the models and predictions")
    parser.add_argument("--sizes", type=int, nargs="+", default=[50, 300, 2000])
    args = parser.parse_args()
    args.out.mkdir(parents=True)
    lines = args.train.read_text(encoding="utf-8").splitlines(keepends=True)
    random.Random(1).shuffle(lines)
    for size in args.sizes:
        sample = args.out / f"sample-{size}.jsonl"
        sample.write_text("".join(lines[:size]), encoding="utf-8")
        tuning = ["--from=english", "--no-keep-labels"]
        for system, flags in {"nestner": [], "from-english": tuning, "spacy": []}.items():
            predicted = args.out / f"{system}-{size}.jsonl"
            started = time.monotonic()
            if system == "spacy":
                train_spacy(sample, args.test, predicted)
            else:
                train_nestner(sample, args.test, predicted, *flags)
            seconds = time.monotonic() - started
            scoring = ["evaluate", "--json", f"--predicted={predicted}", args.test]
            f1 = 100 * json.loads(run(NESTNER, *scoring, work=args.out))["f1"]
            print(f"{size}\t{system}\t{f1:.1f} F1\t{seconds:.0f} s", flush=True)


if __name__ == "__main__":
    main()
