"""Writes the gold and the raw text, and word vectors that are trained on both."""

import sys
from pathlib import Path

import abstracts
from gensim.models import FastText

SMALL_DOCUMENTS = {"bc5cdr": 4, "ncbi-disease": 4, "genia": 40, "cg": 4, "pc": 4, "epi": 4, "text": 8}


def main(data: Path, work: Path, most: dict[str, int]) -> None:
    text = abstracts.unlabelled(data, most.get("text"))
    abstracts.write(work / "text.jsonl", text)
    abstracts.write(work / "abstracts.jsonl", (each for each in text if str(each["id"]).isdigit()))
    for corpus in abstracts.CORPORA:
        for part in ("train", "dev", "test"):
            abstracts.write(work / f"{corpus}-{part}.jsonl", abstracts.gold(data, corpus, part)[: most.get(corpus)])
        text += abstracts.gold(data, corpus, "train")[: most.get(corpus)]
    # Subwords give a rare drug the vector of others with its ending.
    vectors = FastText(
        [[word.lower() for word in abstracts.words(each)] for each in text],
        vector_size=64,
        sg=1,
        window=3,
        min_count=2,
        min_n=4,
        max_n=5,
        bucket=300_000,
        epochs=8,
        workers=2,
    )
    vectors.wv.save_word2vec_format(str(work / "pubmed.vec"))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), SMALL_DOCUMENTS if "--small" in sys.argv[3:] else {})
