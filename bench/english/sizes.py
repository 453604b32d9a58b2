"""Times whole processes, start-up included, and single sentences in a warm one. All are pinned to one core."""
import argparse
import itertools
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import contenders
import corpora
import opennlp
from contenders import BENCH, Contender

SENTENCE = "Maria Alvarez left the University of Chicago on 3 May to lead a team of 40 engineers at the Port of Rotterdam."
COMMAND_WORDS = 20_000
WARM_UP_CALLS = 6000
CALLS_A_ROUND = 300

Timer = Callable[[list[str]], float]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/compare --english --sizes", description=__doc__)
    parser.add_argument("--english", "--sizes", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--baseline", type=Path, help="another checkout of nestner, built with bench/run, to race too")
    parser.add_argument("--alone", action="store_true", help="leave spaCy, CoreNLP and OpenNLP out")
    parser.add_argument("--words", type=int, default=2_000_000, help="the size of the corpus, which is read once")
    parser.add_argument("--rounds", type=int, default=5, help="the turns that each contender takes at the other sizes")
    return parser.parse_args()


def paragraphs(data: Path, words: int) -> list[str]:
    texts = [" ".join(row["text"].split()) for row in corpora.records(data / "text" / "wikipedia-openings.jsonl.gz")]
    totals = itertools.accumulate(len(text.split()) for text in texts)
    return [text for text, total in zip(texts, totals, strict=True) if total <= words]


def command(checkout: Path, texts: list[str]) -> float:
    """`nestner predict`, from a file, or from --text for one text, to JSON Lines."""
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps({"text": text}) + "\n" for text in texts)
        file.flush()
        source = ["--text", texts[0]] if len(texts) == 1 else [file.name]
        began = time.perf_counter()
        subprocess.run([str(checkout / "nestner"), "predict", "--model", "english", *source], stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - began


def process(start: Callable[[], Contender], texts: list[str]) -> float:
    began = time.perf_counter()
    contender = start()
    contender.find(texts)
    contender.close()
    return time.perf_counter() - began


def median_call(contender: Contender, sentences: list[str]) -> float:
    return statistics.median(contender.find([sentence])[0] for sentence in sentences)


def race(title: str, timers: dict[str, Timer], rounds: list[list[str]]) -> None:
    """The contenders take turns, and each round gives one ratio."""
    seconds = [[timer(texts) for timer in timers.values()] for texts in rounds]
    print(f"\n{title}")
    for index, name in enumerate(timers):
        leads = sorted(turn[index] / turn[0] for turn in seconds)
        median = statistics.median(turn[index] for turn in seconds)
        print(f"  {name}: {median:.4g} s; our lead {statistics.median(leads):.2f} ({leads[0]:.2f} to {leads[-1]:.2f})", flush=True)


def race_warm(starts: dict[str, Callable[[], Contender]], texts: list[str], rounds: int) -> None:
    sentences = itertools.cycle(sentence for text in texts for sentence in re.split(r"(?<=[a-z]{2}\.) ", text))
    field = {name: start() for name, start in starts.items()}
    warm_up = list(itertools.islice(sentences, WARM_UP_CALLS))
    for name, contender in field.items():
        # Python has no compiler to wait for.
        median_call(contender, warm_up[:CALLS_A_ROUND] if name.startswith("spaCy") else warm_up)
    timers: dict[str, Timer] = {name: partial(median_call, contender) for name, contender in field.items()}
    race("One sentence in a warm process", timers, [list(itertools.islice(sentences, CALLS_A_ROUND)) for _ in range(rounds)])
    for contender in field.values():
        contender.close()


def main() -> None:
    options = arguments()
    data = contenders.english_data()
    checkouts = {"nestner": BENCH.parent} | ({"baseline": options.baseline.resolve()} if options.baseline else {})
    peers: dict[str, Callable[[], Contender]] = {}
    if not options.alone:
        peers = {
            "spaCy en_core_web_lg": partial(contenders.spacy, "en_core_web_lg"),
            "CoreNLP 3-class CRF": partial(contenders.corenlp, "CoreNLP", "crf"),
            "OpenNLP": partial(Contender, "OpenNLP", [str(BENCH / "run"), "serve", "opennlp", str(opennlp.model(data))]),
        }
    commands: dict[str, Timer] = {name: partial(command, checkout) for name, checkout in checkouts.items()}
    # The first call builds the command and its class archive.
    for timer in commands.values():
        timer([SENTENCE])
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    corpus = paragraphs(data, options.words)
    services: dict[str, Callable[[], Contender]] = {
        name: partial(Contender, name, [str(checkout / "bench" / "run"), "serve", "nestner", "english"])
        for name, checkout in checkouts.items()
    }
    race_warm(services | peers, corpus, options.rounds)
    race("A command on one sentence", commands, [[SENTENCE]] * options.rounds)
    commands |= {name: partial(process, start) for name, start in peers.items()}
    race(f"A command on {COMMAND_WORDS:,} words", commands, [paragraphs(data, COMMAND_WORDS)] * min(3, options.rounds))
    race(f"A corpus of {sum(len(text.split()) for text in corpus):,} words", commands, [corpus])


if __name__ == "__main__":
    main()
