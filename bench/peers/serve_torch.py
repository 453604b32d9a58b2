"""Runs a model's graphs eagerly in PyTorch, for requests on standard input.

usage: serve_torch.py MODEL_FOLDER THREADS

A request is a line of JSON, {"graph": NAME, "inputs": [[NAME, TYPE, SHAPE]...]}, and then the inputs' bytes. The
answer is the output's rows and columns as two int32, and then its bytes.
"""

import json
import struct
import sys
from collections.abc import Callable
from pathlib import Path

import networks
import numpy as np
import torch
from builder import Direction, Linear, LstmWeights, Norm, Rotation, Value
from model_folder import Floats, ModelFolder
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence


def tensor(values: Floats) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(values))


def lstm_module(weights: list[LstmWeights]) -> torch.nn.LSTM:
    first = weights[0]
    module = torch.nn.LSTM(first.input.shape[1], first.recurrent.shape[1], bidirectional=len(weights) == 2)
    state = {}
    for suffix, direction in zip(("_l0", "_l0_reverse"), weights):
        state["weight_ih" + suffix] = tensor(direction.input)
        state["weight_hh" + suffix] = tensor(direction.recurrent)
        state["bias_ih" + suffix] = tensor(direction.bias)
        state["bias_hh" + suffix] = torch.zeros(len(direction.bias))
    module.load_state_dict(state)
    return module.eval()


def run_both_ways(module: torch.nn.LSTM, x: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    """Packing is slow, so it is used only where there is padding."""
    if lengths.min() == len(x):
        states, (ends, _) = module(x)
        return states, ends
    packed, (ends, _) = module(pack_padded_sequence(x, lengths, enforce_sorted=False))
    return pad_packed_sequence(packed)[0], ends


def reversed_within(x: Tensor, lengths: Tensor) -> Tensor:
    steps = (lengths - 1 - torch.arange(len(x))[:, None]).clamp(min=0)
    return x[steps, torch.arange(len(lengths))]


def rotated(x: Tensor, rotation: Rotation) -> Tensor:
    cosines, sines = tensor(rotation.cosines[: x.shape[2]]), tensor(rotation.sines[: x.shape[2]])
    first, second = x.chunk(2, -1)
    return torch.cat([first * cosines - second * sines, second * cosines + first * sines], -1)


class TorchBuilder:
    def __init__(self) -> None:
        self._steps: list[tuple[Value, Callable[..., Tensor], tuple[Value, ...]]] = []
        self._output = ""

    def run(self, values: dict[Value, Tensor]) -> Tensor:
        for name, function, inputs in self._steps:
            values[name] = function(*(values[i] for i in inputs))
        return values[self._output]

    def floats(self, name: str, rank: int) -> Value:
        return name

    def integers(self, name: str, rank: int) -> Value:
        return name

    def embed(self, table: Floats, rows: Value) -> Value:
        weight = tensor(table)
        return self._step(lambda r: functional.embedding(r, weight), rows)

    def gather(self, source: Value, rows: Value) -> Value:
        return self._step(functional.embedding, rows, source)

    def concat(self, parts: list[Value]) -> Value:
        return self._step(lambda *p: torch.cat(p, -1), *parts)

    def halves(self, x: Value) -> list[Value]:
        return [self._step(lambda t: t.chunk(2, -1)[0], x), self._step(lambda t: t.chunk(2, -1)[1], x)]

    def add(self, a: Value, b: Value) -> Value:
        return self._step(torch.add, a, b)

    def multiply(self, a: Value, b: Value) -> Value:
        return self._step(torch.mul, a, b)

    def norm(self, x: Value, norm: Norm) -> Value:
        gain, bias = tensor(norm.gain), tensor(norm.bias)
        return self._step(lambda t: functional.layer_norm(t, gain.shape, gain, bias, norm.epsilon), x)

    def flatten(self, x: Value) -> Value:
        return self._step(lambda t: t.flatten(0, 1), x)

    def linear(self, x: Value, layer: Linear, exact: bool = False) -> Value:
        weight, bias = tensor(layer.weight), tensor(layer.bias)
        return self._step(lambda t: functional.linear(t, weight, bias), x)

    def linear_gelu(self, x: Value, layer: Linear) -> Value:
        return self._step(functional.gelu, self.linear(x, layer))

    def add_norm(self, x: Value, residual: Value, norm: Norm, before: Linear | None = None) -> Value:
        return self.norm(self.add(x if before is None else self.linear(x, before), residual), norm)

    def attention(self, x: Value, lengths: Value, qkv: Linear, heads: int) -> Value:
        return self.rotary_attention(x, lengths, qkv, heads, None)

    def rotary_attention(self, x: Value, lengths: Value, qkv: Linear, heads: int, rotation: Rotation | None) -> Value:
        def attend(projections: Tensor, counts: Tensor) -> Tensor:
            queries, keys, values = projections.unflatten(-1, (3, heads, -1)).permute(2, 0, 3, 1, 4)
            mask = (torch.arange(projections.shape[1]) < counts[:, None])[:, None, None]
            if rotation is not None:
                queries, keys = rotated(queries, rotation), rotated(keys, rotation)
                if rotation.mask is not None:
                    steps = projections.shape[1]
                    mask = torch.where(mask, tensor(rotation.mask[:steps, :steps]), -1e9)
            return functional.scaled_dot_product_attention(queries, keys, values, mask).transpose(1, 2).flatten(2)

        return self._step(attend, self.linear(x, qkv), lengths)

    def lstm(self, x: Value, lengths: Value, weights: list[LstmWeights], direction: Direction) -> Value:
        module = lstm_module(weights)
        if direction == "bidirectional":
            return self._step(lambda t, n: run_both_ways(module, t, n)[0], x, lengths)
        if direction == "reverse":
            return self._step(lambda t, n: reversed_within(module(reversed_within(t, n))[0], n), x, lengths)
        return self._step(lambda t: module(t)[0], x)

    def lstm_ends(self, x: Value, lengths: Value, weights: list[LstmWeights]) -> Value:
        module = lstm_module(weights)
        return self._step(lambda t, n: run_both_ways(module, t, n)[1].transpose(0, 1).flatten(1), x, lengths)

    def finish(self, output: Value) -> None:
        self._output = output

    def _step(self, function: Callable[..., Tensor], *inputs: Value) -> Value:
        name = f"step{len(self._steps)}"
        self._steps.append((name, function, inputs))
        return name


def read_input(kind: str, shape: list[int]) -> Tensor:
    values = np.empty(shape, kind)
    sys.stdin.buffer.readinto(values.data.cast("B"))  # type: ignore[union-attr]
    return torch.from_numpy(values)


def main() -> None:
    torch.set_num_threads(int(sys.argv[2]))
    torch.set_flush_denormal(True)
    graphs: dict[str, TorchBuilder] = {}
    networks.build(ModelFolder(Path(sys.argv[1])), lambda name: graphs.setdefault(name, TorchBuilder()))
    with torch.inference_mode():
        for line in sys.stdin.buffer:
            request = json.loads(line)
            inputs = {name: read_input(kind, shape) for name, kind, shape in request["inputs"]}
            output = graphs[request["graph"]].run(inputs).contiguous().numpy()
            sys.stdout.buffer.write(struct.pack("<2i", *output.shape) + output.tobytes())
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
