"""Times a model's BiLSTM pair in PyTorch with cuDNN, on the passes that the engine made.

Usage: peer.py MODEL WORKLOAD

The comparison favours PyTorch: its inputs are already on the GPU, it embeds each batch once, and it
stops at the emissions, with no CRF and no mentions. Needs nothing but PyTorch.
"""

from __future__ import annotations

import json
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_sequence

TAGGERS = ("outside_in.", "inside_out.")
BATCH_SENTENCES = (128, 512, 2048)
BATCH_COPIES = 8
BATCH_CALLS = 7
# Both sides round to fp16, PyTorch its sums too; a wrong weight or input is off by whole units.
TOLERANCE = 0.1

Sentence = dict[str, Any]


def read_weights(file: Path) -> dict[str, Tensor]:
    """Reads a safetensors file as fp32, applying the scales of int8 rows."""
    types = {"F32": torch.float32, "F16": torch.float16, "I8": torch.int8}
    data = file.read_bytes()
    body = 8 + int.from_bytes(data[:8], "little")
    tensors = {}
    for name, entry in json.loads(data[8:body]).items():
        start, end = (body + offset for offset in entry["data_offsets"])
        values = torch.frombuffer(bytearray(data[start:end]), dtype=types[entry["dtype"]])
        tensors[name] = values.reshape(entry["shape"]).float()
    for name in [name for name in tensors if name.endswith(".scale")]:
        tensors[name.removesuffix(".scale")] *= tensors.pop(name)[:, None]
    return tensors


def under(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {k.removeprefix(prefix): v for k, v in tensors.items() if k.startswith(prefix)}


def bilstm(tensors: dict[str, Tensor]) -> nn.LSTM:
    gates, inputs = tensors["weight_ih_l0"].shape
    layers = sum(name.startswith("weight_ih") for name in tensors) // 2
    lstm = nn.LSTM(inputs, gates // 4, layers, bidirectional=True)
    lstm.load_state_dict(tensors)
    return lstm


@dataclass
class Pass:
    """The sentences that one pass reads, as rows in the order of a packed sequence."""

    rows: Tensor
    seen: Tensor
    batch_sizes: Tensor


@dataclass
class Batch:
    """One tagger's inputs for some sentences, longest first."""

    words: Tensor
    spelling_of_word: Tensor
    spellings: nn.utils.rnn.PackedSequence
    passes: list[Pass]


class Tagger(nn.Module):
    def __init__(self, index: int, weights: dict[str, Tensor]) -> None:
        super().__init__()
        own = under(TAGGERS[index], weights)
        self.index = index
        self.words = nn.Parameter(own["embedders.0.weight"])
        self.characters = nn.Parameter(own["embedders.1.embedding.weight"])
        self.speller = bilstm(under("embedders.1.lstm.", own))
        self.lstm = bilstm(under("lstm.", own))
        self.output = nn.Linear(*reversed(own["output.weight"].shape))
        self.output.load_state_dict(under("output.", own))

    def prepare(self, sentences: list[Sentence]) -> Batch:
        """Does all the indexing and copying, which is not timed."""
        device = self.words.device
        distinct: dict[tuple[int, ...], int] = {}
        spelled = [
            distinct.setdefault(tuple(spelling), len(distinct))
            for sentence in sentences
            for spelling in sentence["spellings"]
        ]
        spellings = pack_padded_sequence(
            pad_sequence([torch.tensor(spelling) for spelling in distinct]),
            [len(spelling) for spelling in distinct],
            enforce_sorted=False,
        )
        most = max(len(sentence["taggers"][self.index]) for sentence in sentences)
        return Batch(
            torch.tensor([row for sentence in sentences for row in sentence["words"]]).to(device),
            torch.tensor(spelled).to(device),
            spellings.to(device),
            [self.prepare_pass(sentences, number) for number in range(most)],
        )

    def prepare_pass(self, sentences: list[Sentence], number: int) -> Pass:
        rows, set_rows, set_bits, first = [], [], [], 0
        for sentence in sentences:
            passes = sentence["taggers"][self.index]
            if number < len(passes):
                rows.append(first + torch.arange(len(sentence["words"])))
                for word, bits in enumerate(passes[number]["seen"]):
                    set_rows += [first + word] * len(bits)
                    set_bits += bits
            first += len(sentence["words"])
        seen = torch.zeros(first, self.output.out_features + 1)
        seen[set_rows, set_bits] = 1
        packed = pack_padded_sequence(pad_sequence(rows), [len(row) for row in rows])
        return Pass(
            packed.data.to(self.words.device), seen[packed.data].to(self.words), packed.batch_sizes
        )

    def forward(self, batch: Batch) -> list[Tensor]:
        """The emissions of each pass, on the host, where the next pass would be decided."""
        spellings = batch.spellings._replace(data=self.characters[batch.spellings.data])
        ends = self.speller(spellings)[1][0]
        spelled = torch.cat((ends[0], ends[1]), 1)[batch.spelling_of_word]
        embedded = torch.cat((self.words[batch.words], spelled), 1)
        emissions = []
        for one in batch.passes:
            inputs = torch.cat((embedded[one.rows], one.seen), 1)
            if one.batch_sizes[0] == 1:
                states = self.lstm(inputs)[0]
            else:
                states = self.lstm(nn.utils.rnn.PackedSequence(inputs, one.batch_sizes))[0].data
            emissions.append(self.output(states).cpu())
        return emissions


def longest_first(sentences: list[Sentence]) -> list[Sentence]:
    return sorted(sentences, key=lambda sentence: -len(sentence["words"]))


def largest_gap(tagger: Tagger, sentences: list[Sentence]) -> Tensor:
    """Between PyTorch's emissions and the engine's, for one batch."""
    batch = tagger.prepare(sentences)
    gaps = []
    for number, (one, found) in enumerate(zip(batch.passes, tagger(batch))):
        recorded = [sentence["taggers"][tagger.index] for sentence in sentences]
        expected = [value for p in recorded if number < len(p) for value in p[number]["emissions"]]
        in_row_order = found[one.rows.cpu().argsort()].float().flatten()
        gaps.append((in_row_order - torch.tensor(expected)).abs().max())
    return torch.stack(gaps).max()


def job(taggers: list[Tagger], batches: list[list[Sentence]]) -> Callable[[], object]:
    prepared = [(tagger, tagger.prepare(batch)) for batch in batches for tagger in taggers]
    return lambda: [tagger(batch) for tagger, batch in prepared]


def median_seconds(jobs: list[Callable[[], object]]) -> float:
    def seconds(run: Callable[[], object]) -> float:
        started = time.perf_counter()
        run()
        return time.perf_counter() - started

    for warm_up in jobs:
        warm_up()
    return statistics.median(map(seconds, jobs))


def measure(taggers: list[Tagger], sentences: list[Sentence], briefly: bool) -> tuple[float, float]:
    """Milliseconds for one sentence, and words a second at the best batch size."""
    one = median_seconds([job(taggers, [[sentence]]) for sentence in sentences])
    copies, calls = (1, 1) if briefly else (BATCH_COPIES, BATCH_CALLS)
    many = longest_first(sentences * copies)
    best = min(
        median_seconds(
            [job(taggers, [many[i : i + size] for i in range(0, len(many), size)])] * calls
        )
        for size in BATCH_SENTENCES
    )
    return 1e3 * one, sum(sentence["givenWords"] for sentence in many) / best


def main(model: str, workload_file: str) -> None:
    workload = json.loads(Path(workload_file).read_text(encoding="utf-8"))
    sentences = workload["sentences"]
    emulated = "timings" not in workload
    if not emulated and not (torch.cuda.is_available() and torch.backends.cudnn.version()):
        sys.exit("This PyTorch cannot use the GPU with cuDNN.")
    device, dtype = ("cpu", torch.float32) if emulated else ("cuda", torch.float16)
    torch.set_num_threads(1)  # The host only launches kernels.
    weights = read_weights(Path(model) / "model.safetensors")
    taggers = [Tagger(i, weights).to(device, dtype).eval() for i in range(len(TAGGERS))]

    with torch.inference_mode():
        batches = (sentences[:1], longest_first(sentences))
        gap = float(torch.stack([largest_gap(t, b) for t in taggers for b in batches]).max())
        print(
            f"PyTorch {torch.__version__} on {device}: emissions within {gap:.4f} of the engine's"
        )
        if not gap <= TOLERANCE:
            sys.exit(f"That is over {TOLERANCE}, so the two do not compute the same network.")
        millis, rate = measure(taggers, sentences, briefly=emulated)

    if emulated:
        print("No timings: the device is emulated.")
        return
    our_millis, our_rate = workload["timings"]
    print(f"PyTorch: {millis:.3f} ms for one sentence, {rate:.0f} words a second in batches")
    print(f"nestner is {millis / our_millis:.1f} and {our_rate / rate:.1f} times as fast")


if __name__ == "__main__":
    main(*sys.argv[1:])
