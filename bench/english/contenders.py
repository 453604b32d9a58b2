"""The name finders in the race. Each is a process that times itself, so the pipe costs none of them anything.

A request is a line with the number of texts, and then a text a line. The answer is a line with the seconds taken,
and then for each text a line of tab-separated mentions, each "start end label" in code points.
"""
import contextlib
import os
import subprocess
import sys
from pathlib import Path

from corpora import Mention

BENCH = Path(__file__).resolve().parent.parent
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


def english_data() -> Path:
    data = Path(os.environ.get("NESTNER_DATA", BENCH.parent.parent / "shared")) / "data" / "english"
    if not data.is_dir():
        raise SystemExit(f"There is no {data}. docs/english.md says which corpora NESTNER_DATA must lead to.")
    return data


class Contender:
    def __init__(self, name: str, command: list[str], is_slow: bool = False) -> None:
        self.name, self.is_slow = name, is_slow
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", env=os.environ | ONE_THREAD
        )

    def find(self, texts: list[str]) -> tuple[float, list[list[Mention]]]:
        requests, answers = self.process.stdin, self.process.stdout
        assert requests and answers
        print(len(texts), *texts, sep="\n", file=requests, flush=True)
        if not (seconds := answers.readline()):
            raise SystemExit(f"{self.name} has failed; its own message is above.")
        lines = [answers.readline().rstrip("\n") for _ in texts]
        fields = [[mention.split(" ", 2) for mention in line.split("\t") if mention] for line in lines]
        return float(seconds), [[Mention(int(a), int(b), label) for a, b, label in own] for own in fields]

    def keep_to_one_core(self) -> None:
        """All contenders get the same core, for their collectors and compilers too."""
        core = min(os.sched_getaffinity(0))
        for thread in Path("/proc", str(self.process.pid), "task").iterdir():
            with contextlib.suppress(ProcessLookupError):
                os.sched_setaffinity(int(thread.name), {core})

    def close(self) -> None:
        self.process.communicate()


def nestner(name: str, model: str, is_slow: bool = False) -> Contender:
    return Contender(name, [str(BENCH / "run"), "serve", "nestner", model], is_slow)


def spacy(model: str) -> Contender:
    return Contender(f"spaCy {model}", [sys.executable, "-B", str(BENCH / "english" / "serve_spacy.py"), model])


def corenlp(name: str, setup: str, is_slow: bool = False) -> Contender:
    return Contender(name, [str(BENCH / "run"), "serve", "corenlp", setup], is_slow)
