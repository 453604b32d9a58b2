"""Writes the gold and the raw text, and word vectors that are trained on both."""

import sys
from pathlib import Path

import abstracts
from gensim.models import FastText


def main(data: Path, work: Path) -> None:
    text = abstracts.unlabelled(data)
    abstracts.write(work / "text.jsonl", text)
    for corpus in ("bc5cdr", "ncbi-disease", "genia"):
        for part in ("train", "dev", "test"):
            abstracts.write(work / f"{corpus}-{part}.jsonl", abstracts.gold(data, corpus, part))
        text += abstracts.gold(data, corpus, "train")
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
    main(Path(sys.argv[1]), Path(sys.argv[2]))
