"""Swaps names and words, so that a few thousand sentences show the student most of the word table."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import sentences
from sentences import Sentence
from spacy.vocab import Vocab

CLUSTERS = 5000
FUNCTION_WORDS = 400
WORD = re.compile(r"[^\W\d_]{2,}")


class Neighbours:
    """Words with near vectors and the same capitals. Those in lower case also share their ending, which is the inflection."""

    def __init__(self, folder: Path, limit: int, chance: random.Random) -> None:
        self.chance = chance
        vocab = Vocab().from_disk(folder)
        rows = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items() if FUNCTION_WORDS <= row < limit}
        words = [word for word in rows if WORD.fullmatch(word)]
        vectors = np.asarray(vocab.vectors.data)[[rows[word] for word in words]]
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
        centres = vectors[chance.sample(range(len(words)), min(CLUSTERS, len(words)))]
        nearest = np.concatenate([(block @ centres.T).argmax(1) for block in np.array_split(vectors, 100)])
        clusters: dict[tuple[int, bool, str], list[str]] = defaultdict(list)
        self.cluster_of: dict[str, list[str]] = {}
        for word, centre in zip(words, nearest):
            self.cluster_of[word] = clusters[centre, word.isupper(), word[-2:] if word[0].islower() else ""]
            self.cluster_of[word].append(word)

    def swap(self, token: str, share: float) -> str:
        def other(word: re.Match[str]) -> str:
            return self.chance.choice(self.cluster_of.get(word[0], [word[0]])) if self.chance.random() < share else word[0]

        return WORD.sub(other, token)

    def vary(self, sentence: Sentence) -> Sentence:
        """The result has no mentions, since a neighbour may be of another kind."""
        named = {index for mention in sentence.mentions for index in range(mention.start, mention.end)}
        return Sentence(
            tuple(
                self.swap(token, 0.55 if index in named else 0.3 if token[0].isupper() else 0.15)
                for index, token in enumerate(sentence.tokens)
            )
        )


class Names:
    """The distinct outermost mentions of a corpus, with those inside them."""

    def __init__(self, corpus: Iterable[Sentence], chance: random.Random) -> None:
        self.chance = chance
        pools: defaultdict[tuple[str, str], set[Sentence]] = defaultdict(set)
        for sentence in corpus:
            for mention in sentence.outermost():
                pools[self.kind(sentence, mention)].add(sentence.cut(mention.start, mention.end))
        self.pools = {kind: sorted(names) for kind, names in pools.items()}

    @staticmethod
    def kind(sentence: Sentence, mention: sentences.Mention) -> tuple[str, str]:
        """A derived word can stand only for one with its ending, and a surname only for a surname."""
        last = sentence.tokens[mention.end - 1]
        if mention.label.endswith("deriv"):
            return mention.label, last[-2:]
        return mention.label, "alone" if mention.label == "PER" and mention.end - mention.start == 1 else ""

    def draw(self, label: str, form: str = "") -> Sentence:
        return self.chance.choice(self.pools[label, form])

    def swap(self, sentence: Sentence, share: float) -> Sentence:
        parts, done = [], 0
        for mention in sentence.outermost():
            if self.chance.random() < share:
                parts += [sentence.cut(done, mention.start), self.draw(*self.kind(sentence, mention))]
                done = mention.end
        return sentences.join([*parts, sentence.cut(done, len(sentence.tokens))])
