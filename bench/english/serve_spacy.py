"""A spaCy model with only its name finder on. contenders.py has the protocol."""
import sys
import time

import spacy

# The quickest of 16, 64, 256 and 1,000 paragraphs.
BATCH = 256


def main() -> None:
    model = spacy.load(sys.argv[1], enable=["ner"])
    for count in sys.stdin:
        texts = [sys.stdin.readline().rstrip("\n") for _ in range(int(count))]
        began = time.perf_counter()
        found = [[(e.start_char, e.end_char, e.label_) for e in doc.ents] for doc in model.pipe(texts, batch_size=BATCH)]
        print(time.perf_counter() - began)
        for mentions in found:
            print(*(f"{start} {end} {label}" for start, end, label in mentions), sep="\t")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
