"""An iterative transformer tagger under the tensor names that nestner imports.

python nested_transformer.py ENCODER exported && nestner import exported --out model
"""

import json
import sys
from pathlib import Path

import torch
from nested_bilstm import LABELS, TAGS, Crf
from torch import Tensor, nn
from transformers import AutoTokenizer, BertModel

TAG_LAYER = 1
BEGIN, INSIDE, END, SINGLE = range(4)


class Tagger(nn.Module):
    def __init__(self, encoder: str) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(encoder)
        self.encoder = BertModel.from_pretrained(encoder, add_pooling_layer=False)
        self.tag_embeddings = nn.Embedding(TAGS, self.encoder.config.hidden_size)
        self.output = nn.Linear(self.encoder.config.hidden_size, TAGS)
        self.crf = Crf(TAGS)

    def forward(self, words: list[str], found: set[tuple[int, int, int]]) -> Tensor:
        """The emissions of one pass, given the start, end and label of each mention so far."""
        pieces = self.tokenizer(words, is_split_into_words=True, return_tensors="pt")
        word_of_piece = pieces.word_ids()
        seen = torch.zeros(len(word_of_piece), TAGS)
        for start, end, label in found:
            roles = [SINGLE] if end - start == 1 else [BEGIN, *[INSIDE] * (end - start - 2), END]
            for piece, word in enumerate(word_of_piece):
                if word is not None and start <= word < end:
                    seen[piece, 1 + 4 * label + roles[word - start]] += 1
        states = self.encoder.embeddings(pieces["input_ids"])
        for index, layer in enumerate(self.encoder.encoder.layer):
            if index == TAG_LAYER:
                states = states + seen @ self.tag_embeddings.weight
            states = layer(states)[0]
        first_pieces = [word_of_piece.index(word) for word in range(len(words))]
        emissions: Tensor = self.output(states[0, first_pieces])
        return emissions


def export(model: Tagger, folder: Path) -> None:
    bert = model.encoder.config
    encoder = {
        "tokenizer": "tokenizer.json",
        "vocabulary": bert.vocab_size,
        "positions": bert.max_position_embeddings,
        "tokenTypes": bert.type_vocab_size,
        "width": bert.hidden_size,
        "layers": bert.num_hidden_layers,
        "heads": bert.num_attention_heads,
        "feedForward": bert.intermediate_size,
        "activation": "gelu",
        "layerNormEpsilon": bert.layer_norm_eps,
        "window": bert.max_position_embeddings,
        "overlap": bert.max_position_embeddings // 4,
    }
    network = {
        "architecture": "transformer",
        "tagLayer": TAG_LAYER,
        "readScheme": "bioes",
        "writeScheme": "bioes",
        "pooling": "first",
        "encoder": encoder,
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps({"labels": LABELS, "network": network}))
    model.tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    torch.save(model.state_dict(), folder / "state_dict.pt")


if __name__ == "__main__":
    export(Tagger(sys.argv[1]), Path(sys.argv[2]))  # Train it first, to find more than noise.
