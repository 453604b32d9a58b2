"""Times the ways in which ONNX Runtime can run a tagger's first layer over several passes, in int8.

usage: forms.py MODEL_FOLDER

Its LSTM takes no gate inputs, so computing the words' product only once needs a detour. This
shows whether one pays, and whether per-channel scales cost time. Lower is better.
"""

import logging
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import networks
import numpy as np
import onnxruntime
from builder import LstmWeights, Value
from export_onnx import OnnxBuilder
from model_folder import ModelFolder
from onnx import TensorProto, helper, numpy_helper

STEPS, ROUNDS = 27, 40
Form = Callable[[OnnxBuilder, Value, Value, LstmWeights], Value]


def repeated(g: OnnxBuilder, x: Value, lengths: Value, weights: LstmWeights) -> Value:
    return g.lstm(x, lengths, [weights], "forward")


def through_identity(g: OnnxBuilder, gates: Value, lengths: Value, weights: LstmWeights) -> Value:
    return g.lstm(gates, lengths, [networks.over_gate_inputs(weights)], "forward")


def scanned(g: OnnxBuilder, gates: Value, _lengths: Value, weights: LstmWeights) -> Value:
    """The cell spelled out in a Scan, with its recurrent product in int8."""
    scale = np.abs(weights.recurrent).max() / 127
    constants = {"w": (weights.recurrent.T / scale).round().astype(np.int8), "scale": scale}
    steps = [
        ("DynamicQuantizeMatMul", "h w scale", "product"),
        ("Add", "product x", "sums"),
        ("Split", "sums", "i f g o"),
        *[("Sigmoid", gate, gate + "s") for gate in "ifo"],
        ("Tanh", "g", "gt"),
        ("Mul", "fs c", "kept"),
        ("Mul", "is gt", "added"),
        ("Add", "kept added", "next_c"),
        ("Tanh", "next_c", "ct"),
        ("Mul", "os ct", "next_h"),
        ("Identity", "next_h", "y"),
    ]
    nodes = [helper.make_node(kind, inputs.split(), outputs.split()) for kind, inputs, outputs in steps]
    nodes[0].domain = "com.microsoft"
    nodes[2].attribute.append(helper.make_attribute("axis", -1))
    inputs, outputs = (
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in names.split()]
        for names in ("h c x", "next_h next_c y")
    )
    values = [numpy_helper.from_array(np.ascontiguousarray(value), name) for name, value in constants.items()]
    body = helper.make_graph(nodes, "cell", inputs, outputs, values)
    zero = g.floats("zero", 2)
    return g.node("Scan", zero, zero, gates, outputs=3, body=body, num_scan_inputs=1)[2]


def prepare(form: Form, per_channel: bool, weights: LstmWeights, batch: int, out: Path) -> Callable[[], object]:
    g = OnnxBuilder(out, "form", per_channel)
    g.finish(g.flatten(form(g, g.floats("x", 3), g.integers("lengths", 1), weights)))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(out / "form.int8.onnx", options)
    width = weights.input.shape[1] if form is repeated else len(weights.bias)
    feeds = {
        "x": np.random.default_rng(1).normal(size=(STEPS, batch, width)).astype(np.float32),
        "lengths": np.full(batch, STEPS, np.int32),
        "zero": np.zeros((batch, weights.recurrent.shape[1]), np.float32),
    }
    wanted = {each.name: feeds[each.name] for each in session.get_inputs()}
    return lambda: session.run(None, wanted)


def main() -> None:
    logging.disable(logging.WARNING)
    weights = networks.lstm_layer(ModelFolder(Path(sys.argv[1])), networks.TAGGERS[0] + "lstm.", 0)[0]
    forms = [(repeated, False), (repeated, True), (through_identity, False), (scanned, False)]
    for batch in (1, 16):
        with tempfile.TemporaryDirectory() as out:
            runs = [prepare(form, per_channel, weights, batch, Path(out)) for form, per_channel in forms]
        seconds: list[list[float]] = [[] for _ in runs]
        for _ in range(ROUNDS):
            for run, own in zip(runs, seconds):
                started = time.perf_counter()
                run()
                own.append(time.perf_counter() - started)
        for (form, per_channel), own in zip(forms, seconds):
            ratio = statistics.median(ours / first for ours, first in zip(own, seconds[0]))
            print(f"{batch} sentences\t{form.__name__}\t{'per channel' if per_channel else ''}\t{ratio:.2f}")


if __name__ == "__main__":
    main()
