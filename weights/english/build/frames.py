"""Fills the model-written frames of frames.txt with names. They stand in for mail, chat, reviews and business news,
of which no open text was at hand."""
import random
import re
from pathlib import Path

from inner import Gazetteer
from markup import Name, Parts
from vary import Swapper

# {a|b} is a choice, <kind> draws from the list of that name, and [LABEL words] is a mention.
CHOICE = re.compile(r"\{([^{}]*)\}")
SLOT = re.compile(r"<([\w-]+)>")
BRACKET = re.compile(r"(\[[A-Z_]+ |\])")


class Frames:
    def __init__(self, gazetteer: Gazetteer, swapper: Swapper, chance: random.Random) -> None:
        self.swapper, self.chance = swapper, chance
        self.lists: dict[str, list[str]] = {}
        for section in Path(__file__).with_name("frames.txt").read_text(encoding="utf-8").split("\n== ")[1:]:
            kind, *lines = filter(None, section.splitlines())
            self.lists[kind] = lines
        rare = [word for word in gazetteer.first_names if word.istitle() and gazetteer.common[word.lower()] < 40]
        self.lists["given"] = [word for word in rare for _ in range(min(gazetteer.first_names[word], 16) - 1)]
        people = [text.split() for text, label in gazetteer.label_of.items() if label == "PERSON"]
        surnames = {words[1] for words in people if len(words) == 2}
        self.lists["family"] = sorted(word for word in surnames if word[0].isupper() and word.isalpha())

    def sentence(self) -> Parts:
        """One of the frames, filled."""
        frames: list[list[str | Name]] = [[]]
        labels: list[str] = []
        for piece in filter(None, BRACKET.split(self.fill("<sentence>"))):
            if piece == "]":
                parts = frames.pop()
                frames[-1].append(Name(labels.pop(), tuple(parts)))
            elif BRACKET.fullmatch(piece):
                labels.append(piece[1:-1])
                frames.append([])
            else:
                frames[-1].append(piece)
        return tuple(frames[0])

    def fill(self, text: str) -> str:
        while CHOICE.search(text):
            text = CHOICE.sub(lambda choice: self.chance.choice(choice[1].split("|")), text)
        return SLOT.sub(lambda slot: self.draw(slot[1]), text)

    def draw(self, kind: str) -> str:
        """A kind in capitals is a label, and draws a name that the teacher found; a range draws a number."""
        if kind in self.lists:
            return self.fill(self.chance.choice(self.lists[kind]))
        if numbers := re.fullmatch(r"(\d+)-(\d+)", kind):
            return str(self.chance.randint(int(numbers[1]), int(numbers[2])))
        return bracketed(self.swapper.draw(kind.removeprefix("the-"), after_the=kind.startswith("the-")))


def bracketed(part: str | Name) -> str:
    if isinstance(part, str):
        return part.replace("[", "(").replace("]", ")")
    return f"[{part.label} {''.join(map(bracketed, part.parts))}]"
