"""Sets how probable a span must be for a trained model to give it.

    lower_threshold.py CONFIG THRESHOLD
"""
import json
import sys
from pathlib import Path


def main(path: Path, threshold: float) -> None:
    config = json.loads(path.read_text(encoding="utf-8"))
    config["network"]["threshold"] = threshold
    path.write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]))
