"""The NNE sample, whose words come from NLTK's part of the Penn Treebank."""
import re
import tarfile
from pathlib import Path

import corpora
from corpora import Labelled, Mention
from scoring import KIND, covers

LEAF = re.compile(r"\((\S+) ([^\s()]+)\)")
SPELLINGS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "``": '"', "''": '"'}
# Besides people, organisations and places, these are the labels of names that can hold another.
OTHER_NAMES = re.compile(
    r"INDEX|FUND|LAW|BOOK|FILM|TVSHOW|SONG|ALBUM|PLAY|PAINTING|WOA|AWARD|EVENT|SPORTSEVENT|CONCERT|WAR"
    r"|PRODUCTOTHER|PRODUCTFOOD|PRODUCTDRUG|ELECTRONICS|VEHICLE|WEAPON"
)


def read(archive: Path, treebank: Path, section: str) -> list[Labelled]:
    sentences = []
    with tarfile.open(archive) as files:
        for member in sorted(files, key=lambda member: member.name):
            if member.name.startswith(section) and (file := files.extractfile(member)):
                trees = (treebank / Path(member.name).name).read_text(encoding="utf-8")
                words = [SPELLINGS.get(w, w).replace("\\/", "/") for tag, w in LEAF.findall(trees) if tag != "-NONE-"]
                lines = file.read().decode().split("\n")
                for positions, mentions in zip(lines[::4], lines[2::4], strict=False):
                    length = len(positions.split())
                    sentences.append(corpora.from_words(words[:length], names(mentions)))
                    words = words[length:]
    return sentences


def names(line: str) -> list[Mention]:
    found = [Mention(int(a), int(b) + 1, label) for a, b, label in re.findall(r"(\d+),(\d+) (\w+)", line)]
    # NNE takes titles into a person's name, as in "Fujitsu President Takuma Yamamoto"; such a phrase is left out.
    named = [mention for mention in found if mention.label in KIND or OTHER_NAMES.fullmatch(mention.label)]
    return [a for a in named if a.label != "PER" or not any(covers(a, b) for b in named)]
