"""Writes a model's graphs with ONNX Runtime's fused operators, in fp32 and in its own dynamic int8.

usage: export_onnx.py MODEL_FOLDER OUT_FOLDER matrix|channel

The last argument says what has a scale of its own in int8.
"""

import logging
import sys
from pathlib import Path
from typing import Any

import networks
import numpy as np
import onnx
from builder import Direction, Linear, LstmWeights, Norm, Rotation, Value
from model_folder import Floats, ModelFolder
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic

FUSED = "com.microsoft"


def byte_products_saturate() -> bool:
    """Without VNNI, ONNX Runtime needs 7-bit weights to be right. They are no slower."""
    cpu = Path("/proc/cpuinfo")
    return not cpu.exists() or "vnni" not in cpu.read_text()


def onnx_gate_order(values: Floats) -> Floats:
    input_gate, forget, cell, output = np.split(values, 4)
    return np.concatenate([input_gate, output, forget, cell])


class OnnxBuilder:
    def __init__(self, out: Path, name: str, per_channel: bool) -> None:
        self._per_channel = per_channel
        self._out = out
        self._name = name
        self._inputs: list[onnx.ValueInfoProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._nodes: list[onnx.NodeProto] = []
        self._quantized: list[str] = []

    def floats(self, name: str, rank: int) -> Value:
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, [None] * rank))
        return name

    def integers(self, name: str, rank: int) -> Value:
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.INT32, [None] * rank))
        return name

    def embed(self, table: Floats, rows: Value) -> Value:
        return self.node("Gather", self._constant(table), rows, quantized=True)[0]

    def gather(self, source: Value, rows: Value) -> Value:
        return self.node("Gather", source, rows)[0]

    def concat(self, parts: list[Value]) -> Value:
        return self.node("Concat", *parts, axis=-1)[0]

    def halves(self, x: Value) -> list[Value]:
        return self.node("Split", x, outputs=2, axis=-1)

    def add(self, a: Value, b: Value) -> Value:
        return self.node("Add", a, b)[0]

    def multiply(self, a: Value, b: Value) -> Value:
        return self.node("Mul", a, b)[0]

    def norm(self, x: Value, norm: Norm) -> Value:
        weights = self._constant(norm.gain), self._constant(norm.bias)
        return self.node("LayerNormalization", x, *weights, epsilon=norm.epsilon)[0]

    def flatten(self, x: Value) -> Value:
        return self.node("Flatten", x, axis=2)[0]

    def linear(self, x: Value, layer: Linear, exact: bool = False) -> Value:
        product = self._product(x, layer, quantized=not exact)
        return self.add(product, self._constant(layer.bias)) if layer.bias.any() else product

    def linear_gelu(self, x: Value, layer: Linear) -> Value:
        return self.node("BiasGelu", self._product(x, layer), self._constant(layer.bias), domain=FUSED)[0]

    def add_norm(self, x: Value, residual: Value, norm: Norm, before: Linear | None = None) -> Value:
        inputs = [x, residual, self._constant(norm.gain), self._constant(norm.bias)]
        if before is not None:
            inputs = [self._product(x, before), *inputs[1:], self._constant(before.bias)]
        return self.node("SkipLayerNormalization", *inputs, epsilon=norm.epsilon, domain=FUSED)[0]

    def attention(self, x: Value, lengths: Value, qkv: Linear, heads: int) -> Value:
        weights = self._constant(qkv.weight.T), self._constant(qkv.bias)
        return self.node("Attention", x, *weights, lengths, num_heads=heads, domain=FUSED, quantized=True)[0]

    def rotary_attention(self, x: Value, lengths: Value, qkv: Linear, heads: int, rotation: Rotation) -> Value:
        *turned, values = self.node("Split", self.linear(x, qkv), outputs=3, axis=-1)
        tables = [self._constant(each) for each in (np.array([0]), rotation.cosines, rotation.sines)]
        turned = [self.node("RotaryEmbedding", each, *tables, domain=FUSED)[0] for each in turned]
        inputs = [*turned, values, "", lengths]
        if rotation.mask is not None:
            steps = self.node("Gather", self.node("Shape", x)[0], self._constant(np.array([1, 1])))[0]
            starts, axes = self._constant(np.array([0, 0])), self._constant(np.array([2, 3]))
            inputs += self.node("Slice", self._constant(rotation.mask[None, None]), starts, steps, axes)
        return self.node("MultiHeadAttention", *inputs, num_heads=heads, domain=FUSED)[0]

    def lstm(self, x: Value, lengths: Value, weights: list[LstmWeights], direction: Direction) -> Value:
        states = self._lstm(x, lengths, weights, direction)[0]
        if len(weights) == 1:
            return self.node("Squeeze", states, self._constant(np.array([1])))[0]
        return self._directions_side_by_side(states, [0, 2, 1, 3])

    def lstm_ends(self, x: Value, lengths: Value, weights: list[LstmWeights]) -> Value:
        return self._directions_side_by_side(self._lstm(x, lengths, weights, "bidirectional")[1], [1, 0, 2])

    def finish(self, output: Value) -> None:
        result = helper.make_tensor_value_info(output, TensorProto.FLOAT, [None, None])
        graph = helper.make_graph(self._nodes, self._name, self._inputs, [result], self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        fp32 = self._out / f"{self._name}.fp32.onnx"
        onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=9), fp32)
        quantize_dynamic(
            fp32,
            self._out / f"{self._name}.int8.onnx",
            weight_type=QuantType.QInt8,
            per_channel=self._per_channel,
            reduce_range=byte_products_saturate(),
            nodes_to_quantize=self._quantized,
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )

    def _constant(self, values: NDArray[Any]) -> Value:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(values), name))
        return name

    def node(self, kind: str, *inputs: Value, outputs: int = 1, quantized: bool = False, **more: Any) -> list[Value]:
        name = f"node{len(self._nodes)}"
        results = [f"{name}.{i}" for i in range(outputs)]
        self._nodes.append(helper.make_node(kind, inputs, results, name=name, **more))
        if quantized:
            self._quantized.append(name)
        return results

    def _product(self, x: Value, layer: Linear, quantized: bool = True) -> Value:
        return self.node("MatMul", x, self._constant(layer.weight.T), quantized=quantized)[0]

    def _lstm(self, x: Value, lengths: Value, weights: list[LstmWeights], direction: Direction) -> list[Value]:
        bias = np.stack([onnx_gate_order(w.bias) for w in weights])
        return self.node(
            "LSTM",
            x,
            self._constant(np.stack([onnx_gate_order(w.input) for w in weights])),
            self._constant(np.stack([onnx_gate_order(w.recurrent) for w in weights])),
            self._constant(np.concatenate([bias, np.zeros_like(bias)], axis=1)),
            lengths,
            outputs=2,
            quantized=True,
            hidden_size=weights[0].recurrent.shape[1],
            direction=direction,
        )

    def _directions_side_by_side(self, states: Value, order: list[int]) -> Value:
        shape = np.array([0] * (len(order) - 2) + [-1])
        return self.node("Reshape", self.node("Transpose", states, perm=order)[0], self._constant(shape))[0]


def main() -> None:
    logging.disable(logging.WARNING)
    out = Path(sys.argv[2])
    out.mkdir(parents=True, exist_ok=True)
    networks.build(ModelFolder(Path(sys.argv[1])), lambda name: OnnxBuilder(out, name, sys.argv[3] == "channel"))


if __name__ == "__main__":
    main()
