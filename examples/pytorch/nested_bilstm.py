"""A pair of iterative BiLSTM taggers under the tensor names that nestner imports.

python nested_bilstm.py exported && nestner import exported --out model
"""

import json
import sys
from pathlib import Path

import torch
from torch import Tensor, nn

LABELS = ["ORG", "LOC"]  # Outer first.
TAGS = 1 + 4 * len(LABELS)  # O, then B, I, E and S of each label.
WORDS = ["the", "bank", "of", "china", "opened", "in", "new", "york"]  # In lower case.
CHARACTERS = list("BCNTYacdefhiknoprw")
WORD_WIDTH, CHARACTER_WIDTH, SPELLING_HIDDEN, HIDDEN, LAYERS = 6, 4, 3, 8, 2


def rows(vocabulary: list[str], entries: list[str]) -> Tensor:
    """Row 0 of a table is for everything that its vocabulary lacks."""
    return torch.tensor([vocabulary.index(e) + 1 if e in vocabulary else 0 for e in entries])


class Spelling(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Embedding(len(CHARACTERS) + 1, CHARACTER_WIDTH)
        self.lstm = nn.LSTM(CHARACTER_WIDTH, SPELLING_HIDDEN, bidirectional=True)

    def forward(self, word: str) -> Tensor:
        _, (last_states, _) = self.lstm(self.embedding(rows(CHARACTERS, list(word))))
        return torch.flatten(last_states)


class Crf(nn.Module):
    def __init__(self, tags: int) -> None:
        super().__init__()
        self.transitions = nn.Parameter(torch.zeros(tags, tags))  # [from, to]
        self.start = nn.Parameter(torch.zeros(tags))
        self.end = nn.Parameter(torch.zeros(tags))


class Tagger(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedders = nn.ModuleList([nn.Embedding(len(WORDS) + 1, WORD_WIDTH), Spelling()])
        inputs = WORD_WIDTH + 2 * SPELLING_HIDDEN + TAGS + 1
        self.lstm = nn.LSTM(inputs, HIDDEN, LAYERS, bidirectional=True)
        self.output = nn.Linear(2 * HIDDEN, TAGS)
        self.crf = Crf(TAGS)

    def forward(self, words: list[str], earlier_passes: list[list[int]]) -> Tensor:
        """The emissions of one pass, given each earlier pass's tags."""
        seen = torch.zeros(len(words), TAGS + 1)
        seen[:, TAGS] = not earlier_passes
        for tags in earlier_passes:
            seen[range(len(words)), tags] = 1
        table, spelling = self.embedders
        features = [
            table(rows(WORDS, [word.lower() for word in words])),
            torch.stack([spelling(word) for word in words]),
            seen,
        ]
        states, _ = self.lstm(torch.cat(features, dim=1))
        emissions: Tensor = self.output(states)
        return emissions


def build() -> nn.ModuleDict:
    return nn.ModuleDict({"outside_in": Tagger(), "inside_out": Tagger()})


def export(model: nn.Module, folder: Path) -> None:
    spelling = {"characterWidth": CHARACTER_WIDTH, "hidden": SPELLING_HIDDEN, "maxLength": 256}
    network = {
        "architecture": "bilstm",
        "scheme": "bioes",
        "hidden": HIDDEN,
        "layers": LAYERS,
        "embedders": [
            {"type": "words", "vocabulary": "words.json", "width": WORD_WIDTH},
            {"type": "characters", "vocabulary": "characters.json", **spelling},
        ],
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps({"labels": LABELS, "network": network}))
    (folder / "words.json").write_text(json.dumps(WORDS))
    (folder / "characters.json").write_text(json.dumps(CHARACTERS))
    torch.save(model.state_dict(), folder / "state_dict.pt")


if __name__ == "__main__":
    export(build(), Path(sys.argv[1]))  # Train it first, to find more than noise.
