"""Reads a nestner model folder."""

import json
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

Floats: TypeAlias = NDArray[np.float32]


class ModelFolder:
    def __init__(self, path: Path) -> None:
        self.network: dict[str, Any] = json.loads((path / "config.json").read_bytes())["network"]
        self._tensors = load_file(path / "model.safetensors")

    def __getitem__(self, name: str) -> Floats:
        """A tensor in fp32, with the values that nestner reads from it."""
        values = self._tensors[name].astype(np.float32, copy=False)
        scales = self._tensors.get(name + ".scale")
        return values if scales is None else values * scales[:, None]
