"""Trains a name finder for OpenNLP, whose makers publish none in a registry. It is raced for speed alone."""
import subprocess
from pathlib import Path

import corpora
import scoring
from contenders import BENCH


def model(data: Path) -> Path:
    """Its default maximum-entropy model, on the training parts of CrossNER and WNUT 2017."""
    path = BENCH / "target" / "opennlp-names.bin"
    if not path.exists():
        lines = []
        for corpus in ("crossner", "wnut17"):
            for row in corpora.records(data / corpus / "train.jsonl.gz"):
                tokens = row["tokens"]
                for mention in row["entities"]:
                    if kind := scoring.KIND.get(mention["label"]):
                        tokens[mention["start"]] = f"<START:{kind}> {tokens[mention['start']]}"
                        tokens[mention["end"] - 1] += " <END>"
                lines.append(" ".join(tokens))
        text = path.with_suffix(".txt")
        text.write_text("\n".join(lines), encoding="utf-8")
        options = ["-lang", "en", "-encoding", "UTF-8", "-data", str(text), "-model", str(path)]
        subprocess.run([str(BENCH / "run"), "opennlp", "TokenNameFinderTrainer", *options], check=True, capture_output=True)
    return path
