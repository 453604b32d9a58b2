"""Writes a model whose weights lie between those of a model and of its tuned copy.

Usage: blend.py BASE TUNED SHARE OUT, where SHARE is the tuned model's. It needs numpy and safetensors.
"""

import hashlib
import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

WEIGHTS = "model.safetensors"


def values(tensors: dict[str, Any], name: str) -> Any:
    scale = tensors.get(name + ".scale")
    return tensors[name].astype(np.float32) * (1 if scale is None else scale[:, None])


def main(base: Path, tuned: Path, share: float, out: Path) -> None:
    old, new = load_file(base / WEIGHTS), load_file(tuned / WEIGHTS)
    for name in [name for name in new if not name.endswith(".scale")]:
        before, mixed = values(old, name), values(new, name)
        # Tuning may add characters, whose rows come last.
        mixed[: len(before)] += (1 - share) * (before - mixed[: len(before)])
        if name + ".scale" in new:
            new[name + ".scale"] = np.maximum(np.abs(mixed).max(axis=1) / 127, np.float32(1e-30))
            mixed = (mixed / new[name + ".scale"][:, None]).round()
        new[name] = mixed.astype(new[name].dtype)
    shutil.copytree(tuned, out)
    save_file(new, out / WEIGHTS)
    config = json.loads((out / "config.json").read_bytes())
    config["checksums"][WEIGHTS] = "sha256:" + hashlib.sha256((out / WEIGHTS).read_bytes()).hexdigest()
    config["provenance"]["tunedShare"] = share
    (out / "config.json").write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]), Path(sys.argv[4]))
