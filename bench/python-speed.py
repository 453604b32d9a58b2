"""Words a second from Python, over the Java API's. Run it on an idle machine, with nestner installed.

Both sides take turns on the same recognizer in the same JVM. The Java side is one call of
recognizeAll or redactAll on a list that is already in Java, and its results stay there.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import nestner
from nestner._jvm import java_list

TEXT = Path(__file__).parent / "src/main/resources/everyday.txt"


def seconds_of(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def compare(name: str, java: Callable[[], object], python: Callable[[], object], words: int, seconds: float) -> None:
    pairs: list[tuple[float, float]] = []
    end = time.perf_counter() + seconds
    while len(pairs) < 2 or time.perf_counter() < end:
        order = (java, python) if len(pairs) % 2 else (python, java)
        times = {call: seconds_of(call) for call in order}
        pairs.append((times[java], times[python]))
    warm = pairs[len(pairs) // 2 :]
    from_java, from_python = (words / statistics.median(side) for side in zip(*warm))
    ratio = statistics.median(java_time / python_time for java_time, python_time in warm)
    print(f"{name:9} Java {from_java:9,.0f}  Python {from_python:9,.0f} words/s  {ratio:.0%} ({len(warm)} rounds)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--file", type=Path, default=TEXT, help="a text on each line")
    parser.add_argument("--texts", type=int, default=500, help="the size of a batch")
    parser.add_argument("--seconds", type=float, default=20, help="in all; the first half of the rounds warms up")
    parser.add_argument("--threads", type=int)
    args = parser.parse_args()

    lines = [line for line in args.file.read_text(encoding="utf-8").splitlines() if line.strip()]
    texts = [lines[index % len(lines)] for index in range(args.texts)]
    words = sum(len(text.split()) for text in texts)
    with nestner.load(threads=args.threads) as ner:
        in_java = java_list(texts)
        recognizer, redactor = ner._recognizer, ner._loaded_redactor()
        each = args.seconds / 2
        compare("recognize", lambda: recognizer.recognizeAll(in_java), lambda: ner.recognize(texts), words, each)
        compare("redact", lambda: redactor.redactAll(in_java), lambda: ner.redact(texts), words, each)


if __name__ == "__main__":
    main()
