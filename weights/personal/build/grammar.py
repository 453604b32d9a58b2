"""Expands the grammar of frames.txt."""
import random
import re
from collections.abc import Callable
from pathlib import Path

import items
from marks import recase

INNERMOST_CHOICE = re.compile(r"\{([^{}]*)\}")
REFERENCE = re.compile(r"\$([A-Za-z]+(?:_(?:key|fact|name))?)")


class Frames:
    def __init__(self, generators: dict[str, Callable[[], str]]) -> None:
        self.generators = generators
        self.lists: dict[str, list[str]] = {}
        for line in Path(__file__).with_name("frames.txt").read_text(encoding="utf-8").splitlines():
            if heading := re.fullmatch(r"\[(\w+)]", line):
                current = self.lists[heading[1]] = []
            elif line and not line.startswith("//"):
                weighted = re.fullmatch(r"(\d+)\*(.*)", line)
                current += [weighted[2]] * int(weighted[1]) if weighted else [line]

    def draw(self, name: str) -> str:
        """$Name gives it in title case, and $NAME in capitals."""
        if not name.islower():
            return recase(self.draw(name.lower()), str.upper if name.isupper() else str.title)
        return self.generators[name]() if name in self.generators else self.expand(random.choice(self.lists[name]))

    def expand(self, frame: str) -> str:
        while "{" in frame:
            frame = INNERMOST_CHOICE.sub(lambda choice: random.choice(choice[1].split("|")), frame)
        frame = re.sub("~([^~]*)~", lambda shape: items.shaped(shape[1]), frame.replace("\\n", "\n"))
        return REFERENCE.sub(lambda reference: self.draw(reference[1]), frame)
