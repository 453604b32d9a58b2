"""The operations in which networks.py describes a graph to each runtime."""

from dataclasses import dataclass
from typing import Literal, Protocol

from model_folder import Floats

Value = str
Direction = Literal["forward", "reverse", "bidirectional"]


@dataclass(frozen=True)
class Linear:
    weight: Floats  # [outputs, inputs]
    bias: Floats


@dataclass(frozen=True)
class Norm:
    gain: Floats
    bias: Floats
    epsilon: float


@dataclass(frozen=True)
class Rotation:
    """Rotary positions, [positions, half a head], and which positions see each other."""

    cosines: Floats
    sines: Floats
    mask: Floats | None


@dataclass(frozen=True)
class LstmWeights:
    """One direction, with the gates in PyTorch's order."""

    input: Floats
    recurrent: Floats
    bias: Floats


class Builder(Protocol):
    """Builds one graph. LSTMs are [steps, batch, width], and attention is [batch, steps, width]."""

    def floats(self, name: str, rank: int) -> Value: ...

    def integers(self, name: str, rank: int) -> Value: ...

    def embed(self, table: Floats, rows: Value) -> Value: ...

    def gather(self, source: Value, rows: Value) -> Value: ...

    def concat(self, parts: list[Value]) -> Value: ...

    def halves(self, x: Value) -> list[Value]: ...

    def add(self, a: Value, b: Value) -> Value: ...

    def multiply(self, a: Value, b: Value) -> Value: ...

    def norm(self, x: Value, norm: Norm) -> Value: ...

    def flatten(self, x: Value) -> Value:
        """Joins the first two of three axes."""

    def linear(self, x: Value, layer: Linear, exact: bool = False) -> Value:
        """An exact layer stays in fp32, as it does in nestner."""

    def linear_gelu(self, x: Value, layer: Linear) -> Value: ...

    def add_norm(self, x: Value, residual: Value, norm: Norm, before: Linear | None = None) -> Value:
        """The layer norm of before(x) + residual."""

    def attention(self, x: Value, lengths: Value, qkv: Linear, heads: int) -> Value: ...

    def rotary_attention(self, x: Value, lengths: Value, qkv: Linear, heads: int, rotation: Rotation) -> Value: ...

    def lstm(self, x: Value, lengths: Value, weights: list[LstmWeights], direction: Direction) -> Value: ...

    def lstm_ends(self, x: Value, lengths: Value, weights: list[LstmWeights]) -> Value:
        """The last state of both directions, side by side."""

    def finish(self, output: Value) -> None: ...
