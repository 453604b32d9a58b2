#!/usr/bin/env python3
"""Runs a study of the iterative transformer: each variant of a recipe, with several seeds.

Without --data it only writes the variants' recipes. Call it again to go on after a stop.
"""

import argparse
import hashlib
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

NESTNER = os.environ.get("NESTNER", str(Path(__file__).resolve().parents[2] / "nestner"))
ORDERS = ["short-to-large", "large-to-short", "greedy"]
SCHEMES = ["bio", "bioes"]
COLUMNS = {"P": "precision", "R": "recall", "nested recall": "nestedRecall", "F1": "f1"}

# For each study, its variants: a name, and what changes in the recipe's "transformer".
STUDIES: dict[str, dict[str, dict[str, object]]] = {
    "orders": {
        f"flat-{order}" if flat else order: {"order": order, "flat": flat}
        for flat in (False, True)
        for order in ORDERS
    },
    "tag-layer": {f"layer-{layer}": {"tagLayer": layer} for layer in range(13)},
    "schemes": {
        f"read-{read}-write-{write}": {"readScheme": read, "writeScheme": write}
        for read in SCHEMES
        for write in SCHEMES
    },
}


def usual_variants(study: str) -> list[str]:
    """The paper tries every second layer."""
    return list(STUDIES[study])[:: 2 if study == "tag-layer" else 1]


def write_variant(base: Path, changes: dict[str, object], seed: int, target: Path) -> None:
    recipe = json.loads(base.read_text(encoding="utf-8"))
    transformer = recipe["transformer"] | changes
    # An encoder folder beside the base recipe is not beside the variant.
    beside = base.parent / transformer["encoder"]
    if beside.is_dir():
        transformer["encoder"] = str(beside.resolve())
    text = json.dumps(recipe | {"seed": seed, "transformer": transformer}, indent=2) + "\n"
    if target.exists() and target.read_text(encoding="utf-8") != text:
        sys.exit(f"{target} is from another recipe. Choose another folder.")
    target.write_text(text, encoding="utf-8")


def fingerprint(*paths: Path) -> str:
    """Changes with the content of any of these files, or of any file in these folders."""
    digest = hashlib.sha256()
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if not file.is_dir():
                digest.update(hashlib.sha256(file.read_bytes()).digest())
        digest.update(b"|")
    return digest.hexdigest()[:12]


def claim(folder: Path, train: Path, dev: Path) -> None:
    """Keeps the models of one folder to one training set and one dev set."""
    mark, data = folder / "data.sha256", fingerprint(train, dev)
    if mark.exists() and mark.read_text(encoding="utf-8") != data:
        sys.exit(f"{folder} has runs on other data. Choose another folder.")
    mark.write_text(data, encoding="utf-8")


def train_and_score(recipe: Path, train: Path, dev: Path, scored: Path) -> dict[str, float]:
    model = recipe.with_suffix("")
    if not model.exists():
        files = [f"--recipe={recipe}", f"--train={train}", f"--dev={dev}", f"--out={model}"]
        subprocess.run([NESTNER, "train", "--resume", *files], check=True)
    # Kept, so that `evaluate --against` can compare any two runs. Its name ties it to its inputs.
    predicted = recipe.with_suffix(f".{fingerprint(model / 'config.json', scored)}.jsonl")
    if not predicted.exists():
        draft = predicted.with_suffix(".part")
        predict = [NESTNER, "predict", "--format=jsonl", f"--model={model}", str(scored)]
        draft.write_bytes(subprocess.check_output(predict))
        draft.replace(predicted)
    evaluate = [NESTNER, "evaluate", "--json", f"--predicted={predicted}", str(scored)]
    report = json.loads(subprocess.check_output(evaluate))
    return {column: 100 * report[key] for column, key in COLUMNS.items()}


def summary(runs: list[dict[str, float]]) -> str:
    means = (f"{column} {statistics.mean(run[column] for run in runs):.2f}" for column in COLUMNS)
    each = " ".join(f"{run['F1']:.2f}" for run in runs)
    return "\t".join([*means, f"({each})"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("recipe", type=Path, help="a transformer's recipe that names its encoder")
    parser.add_argument("out", type=Path, help="a folder for the recipes and the models")
    parser.add_argument("--data", type=Path, nargs=3, metavar=("TRAIN", "DEV", "SCORED"))
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--only", nargs="+", metavar="VARIANT", help="run just these variants")
    args = parser.parse_args()
    if not set(args.only or []) <= set(STUDIES[args.study]):
        parser.error(f"the variants of {args.study} are {', '.join(STUDIES[args.study])}")
    args.out.mkdir(parents=True, exist_ok=True)
    if args.data:
        claim(args.out, *args.data[:2])
    for name in args.only or usual_variants(args.study):
        changes = STUDIES[args.study][name]
        recipes = {seed: args.out / f"{name}-seed-{seed}.json" for seed in args.seeds}
        for seed, recipe in recipes.items():
            write_variant(args.recipe, changes, seed, recipe)
        if args.data:
            runs = [train_and_score(recipe, *args.data) for recipe in recipes.values()]
            print(f"{name}\t{summary(runs)}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    except KeyError as key:
        sys.exit(f"The recipe has no {key}.")
    except (OSError, json.JSONDecodeError) as error:
        sys.exit(str(error))
