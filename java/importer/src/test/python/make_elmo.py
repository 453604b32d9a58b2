"""Writes the fixtures in checkpoints/elmo with AllenNLP 2.10: random weights, and their outputs.

tagger.pt has the layout of a tagger that Flair 0.8 saves over ELMoEmbeddings.
"""

import json
import os
import sys
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import h5py
import numpy
import torch
from allennlp.modules.elmo import _ElmoBiLm, batch_to_ids

OUT = Path(__file__).parents[1] / "resources" / "checkpoints" / "elmo"
FILTERS = [[1, 3], [2, 4], [5, 6]]
CHARACTER, FEATURES, STATE, CELLS = 4, 13, 6, 10
OPTIONS = {
    "lstm": {
        "use_skip_connections": True,
        "n_layers": 2,
        "dim": CELLS,
        "projection_dim": STATE,
        "cell_clip": 1,
        "proj_clip": 0.7,
    },
    "char_cnn": {
        "embedding": {"dim": CHARACTER},
        "filters": FILTERS,
        "n_highway": 2,
        "n_characters": 262,
        "max_characters_per_token": 50,
        "activation": "relu",
    },
}
SENTENCES = [["Anna", "left", "Kraków", "for", "東京", "."], ["a"], ["long" * 11, "ż" * 30, "end"]]


def shapes() -> dict[str, tuple[int, ...]]:
    found: dict[str, tuple[int, ...]] = {"char_embed": (261, CHARACTER)}
    for i, (width, count) in enumerate(FILTERS):
        found |= {f"CNN/W_cnn_{i}": (1, width, CHARACTER, count), f"CNN/b_cnn_{i}": (count,)}
    found |= {"CNN_proj/W_proj": (FEATURES, STATE), "CNN_proj/b_proj": (STATE,)}
    for layer in range(2):
        for part in ("transform", "carry"):
            found[f"CNN_high_{layer}/W_{part}"] = (FEATURES, FEATURES)
            found[f"CNN_high_{layer}/b_{part}"] = (FEATURES,)
        for direction in range(2):
            cell = f"RNN_{direction}/RNN/MultiRNNCell/Cell{layer}/LSTMCell/"
            found[cell + "W_0"] = (2 * STATE, 4 * CELLS)
            found |= {cell + "B": (4 * CELLS,), cell + "W_P_0": (CELLS, STATE)}
    return found


def layers(model: Any, words: list[str]) -> Any:
    model._elmo_lstm.reset_states()
    activations = model(batch_to_ids([words]))["activations"]
    return torch.cat(activations, 2)[0, 1:-1].double().round(decimals=6).tolist()


def tagger(model: Any) -> dict[str, Any]:
    embeddings_class = type("ELMoEmbeddings", (), {"__module__": "flair_embeddings"})
    sys.modules["flair_embeddings"] = ModuleType("flair_embeddings")
    vars(sys.modules["flair_embeddings"])["ELMoEmbeddings"] = embeddings_class
    embeddings = embeddings_class()
    vars(embeddings).update(name="elmo-small-average", ee=SimpleNamespace(elmo_bilm=model))
    return {
        "state_dict": {"linear.weight": torch.randn(2, 2 * STATE), "linear.bias": torch.zeros(2)},
        "embeddings": embeddings,
        "tag_dictionary": SimpleNamespace(idx2item=[b"O", b"S-PER"]),
        "use_rnn": False,
        "use_crf": False,
    }


def main() -> None:
    OUT.mkdir(exist_ok=True)
    torch.manual_seed(1)
    random = numpy.random.default_rng(1)
    (OUT / "options.json").write_text(json.dumps(OPTIONS) + "\n")
    with h5py.File(OUT / "weights.hdf5", "w") as file:
        for name, shape in shapes().items():
            file[name] = random.normal(0, 0.45, shape).astype("float32")
    # The model remembers these paths.
    os.chdir(OUT)
    model = _ElmoBiLm("options.json", "weights.hdf5").eval()
    torch.save(tagger(model), OUT / "tagger.pt")
    sentences = [{"tokens": words, "layers": layers(model, words)} for words in SENTENCES]
    (OUT / "expected.json").write_text(json.dumps({"sentences": sentences}) + "\n")


if __name__ == "__main__":
    main()
