"""A model's network as graphs, cut so that whatever the passes share is computed once.

PeerBiLstm.java and PeerTransformer.java feed them. A graph pads its own input by gathering `rows`, and
unpads its output by gathering `places`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from builder import Builder, Linear, LstmWeights, Norm, Rotation, Value
from model_folder import Floats, ModelFolder

NewGraph = Callable[[str], Builder]

TAGGERS = ("outside_in.", "inside_out.")


def build(model: ModelFolder, new_graph: NewGraph) -> None:
    if model.network["architecture"] == "transformer":
        transformer_lower(model, new_graph("lower"))
        transformer_upper(model, new_graph("upper"))
        return
    language_models = [i for i, e in enumerate(model.network["embedders"]) if e["type"] == "language-model"]
    for index in language_models:
        language_model(model, f"embedders.{index}.", new_graph(f"language{index}"))
    for number, tagger in enumerate(TAGGERS):
        words(model, tagger, new_graph(f"words{number}"))
        if language_models:
            static_gates(model, tagger, language_models, new_graph(f"static{number}"))
        tagger_pass(model, tagger, bool(language_models), new_graph(f"pass{number}"))


def lstm_layer(model: ModelFolder, prefix: str, layer: int, directions: int = 2) -> list[LstmWeights]:
    return [
        LstmWeights(
            model[f"{prefix}weight_ih{suffix}"],
            model[f"{prefix}weight_hh{suffix}"],
            model[f"{prefix}bias_ih{suffix}"] + model[f"{prefix}bias_hh{suffix}"],
        )
        for suffix in (f"_l{layer}", f"_l{layer}_reverse")[:directions]
    ]


def linear(model: ModelFolder, name: str) -> Linear:
    return Linear(model[name + ".weight"], model[name + ".bias"])


def unbiased(weight: Floats) -> Linear:
    return Linear(weight, np.zeros(len(weight), np.float32))


def unpadded(g: Builder, x: Value) -> Value:
    return g.gather(g.flatten(x), g.integers("places", 1))


def language_model(model: ModelFolder, prefix: str, g: Builder) -> None:
    x = g.embed(model[prefix + "encoder.weight"], g.integers("characters", 2))
    states = g.lstm(x, g.integers("lengths", 1), lstm_layer(model, prefix + "rnn.", 0, 1), "forward")
    g.finish(unpadded(g, states))


def words(model: ModelFolder, tagger: str, g: Builder) -> None:
    table = g.embed(model[tagger + "embedders.0.weight"], g.integers("words", 1))
    characters = g.embed(model[tagger + "embedders.1.embedding.weight"], g.integers("characters", 2))
    ends = g.lstm_ends(characters, g.integers("lengths", 1), lstm_layer(model, tagger + "embedders.1.lstm.", 0))
    g.finish(g.concat([table, ends]))


def over_gate_inputs(weights: LstmWeights) -> LstmWeights:
    return LstmWeights(np.eye(len(weights.bias), dtype=np.float32), weights.recurrent, np.zeros_like(weights.bias))


def split_first_layer(model: ModelFolder, tagger: str) -> tuple[Linear, Linear]:
    """The shares of the embeddings and of the seen tags in the first layer's input product."""
    first = lstm_layer(model, tagger + "lstm.", 0)
    weight = np.concatenate([direction.input for direction in first])
    bits = len(model[tagger + "output.bias"]) + 1
    return Linear(weight[:, :-bits], np.concatenate([d.bias for d in first])), unbiased(weight[:, -bits:])


def static_gates(model: ModelFolder, tagger: str, language_models: list[int], g: Builder) -> None:
    features = [g.floats("words", 2)] + [g.floats(f"language{index}", 2) for index in language_models]
    g.finish(g.linear(g.concat(features), split_first_layer(model, tagger)[0]))


def tagger_pass(model: ModelFolder, tagger: str, has_static_gates: bool, g: Builder) -> None:
    """Neither runtime's LSTM takes gate inputs, so ready ones go through an identity matrix.

    That pays for wide features only. Narrow ones go to the LSTM as they are, on every pass, which
    forms.py shows to be the fastest way.
    """
    lengths = g.integers("lengths", 1)
    x = g.gather(g.floats("words", 2), g.integers("rows", 2))
    seen = g.floats("seen", 3)
    first = lstm_layer(model, tagger + "lstm.", 0)
    if has_static_gates:
        forward, reverse = g.halves(g.add(x, g.linear(seen, split_first_layer(model, tagger)[1], exact=True)))
        ready = [over_gate_inputs(direction) for direction in first]
        x = g.concat([g.lstm(forward, lengths, ready[:1], "forward"), g.lstm(reverse, lengths, ready[1:], "reverse")])
    else:
        x = g.lstm(g.concat([x, seen]), lengths, first, "bidirectional")
    for layer in range(1, model.network["layers"]):
        x = g.lstm(x, lengths, lstm_layer(model, tagger + "lstm.", layer), "bidirectional")
    g.finish(unpadded(g, g.linear(x, linear(model, tagger + "output"), exact=True)))


def norm(model: ModelFolder, name: str) -> Norm:
    return Norm(model[name + ".weight"], model[name + ".bias"], model.network["encoder"]["layerNormEpsilon"])


def rotation(encoder: dict[str, Any], layer: int) -> Rotation:
    rotary, half = encoder["rotary"], encoder["width"] // encoder["heads"] // 2
    is_global = layer % rotary["globalEvery"] == 0
    positions = np.arange(encoder["window"])
    angles = np.outer(positions, rotary["globalBase" if is_global else "localBase"] ** (-np.arange(half) / half))
    mask = np.where(abs(positions[:, None] - positions) > rotary["reach"], -1e9, 0).astype(np.float32)
    return Rotation(np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32), None if is_global else mask)


def modern_layer(model: ModelFolder, index: int, x: Value, lengths: Value, qkv: Linear, g: Builder) -> Value:
    encoder, prefix = model.network["encoder"], f"encoder.encoder.layer.{index}."
    normed = g.norm(x, norm(model, prefix + "attention.output.LayerNorm")) if index else x
    mixed = g.rotary_attention(normed, lengths, qkv, encoder["heads"], rotation(encoder, index))
    x = g.add(x, g.linear(mixed, linear(model, prefix + "attention.output.dense")))
    normed = g.norm(x, norm(model, prefix + "output.LayerNorm"))
    expanded = g.linear_gelu(normed, linear(model, prefix + "intermediate.dense"))
    gated = g.multiply(expanded, g.linear(normed, linear(model, prefix + "intermediate.gate")))
    return g.add(x, g.linear(gated, linear(model, prefix + "output.dense")))


def encoder_layers(model: ModelFolder, x: Value, layers: range, g: Builder) -> Value:
    encoder: dict[str, Any] = model.network["encoder"]
    lengths = g.integers("lengths", 1)
    for index in layers:
        prefix = f"encoder.encoder.layer.{index}."
        parts = [linear(model, prefix + "attention.self." + name) for name in ("query", "key", "value")]
        qkv = Linear(np.concatenate([p.weight for p in parts]), np.concatenate([p.bias for p in parts]))
        if encoder.get("preNorm"):
            x = modern_layer(model, index, x, lengths, qkv, g)
            continue
        mixed = g.attention(x, lengths, qkv, encoder["heads"])
        block = prefix + "attention.output."
        x = g.add_norm(mixed, x, norm(model, block + "LayerNorm"), linear(model, block + "dense"))
        expanded = g.linear_gelu(x, linear(model, prefix + "intermediate.dense"))
        x = g.add_norm(expanded, x, norm(model, prefix + "output.LayerNorm"), linear(model, prefix + "output.dense"))
    return x


def transformer_lower(model: ModelFolder, g: Builder) -> None:
    prefix = "encoder.embeddings."
    encoder = model.network["encoder"]
    positions = np.zeros((encoder["positions"], encoder["width"]), np.float32)
    if encoder.get("absolutePositions", True):
        positions += model[prefix + "position_embeddings.weight"]
    if encoder["tokenTypes"]:
        positions += model[prefix + "token_type_embeddings.weight"][0]
    x = g.add_norm(
        g.embed(model[prefix + "word_embeddings.weight"], g.integers("pieces", 2)),
        g.embed(positions, g.integers("positions", 2)),
        norm(model, prefix + "LayerNorm"),
    )
    g.finish(unpadded(g, encoder_layers(model, x, range(model.network["tagLayer"]), g)))


def transformer_upper(model: ModelFolder, g: Builder) -> None:
    """Scores each piece. The head is linear, so pooling its scores is the same as pooling its inputs."""
    tags = g.linear(g.floats("seen", 3), unbiased(model["tag_embeddings.weight"].T), exact=True)
    x = g.add(g.gather(g.floats("states", 2), g.integers("rows", 2)), tags)
    x = encoder_layers(model, x, range(model.network["tagLayer"], model.network["encoder"]["layers"]), g)
    if model.network["encoder"].get("preNorm"):
        x = g.norm(x, norm(model, "encoder.final_norm"))
    g.finish(unpadded(g, g.linear(x, linear(model, "output"), exact=True)))
