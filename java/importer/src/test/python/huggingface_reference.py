"""Records what transformers makes of some sentences, for PublishedModelsTest.

Usage: huggingface_reference.py MODEL < sentences.txt > NAME.jsonl

The first line names the model. Each other line has one sentence's pieces and, if the
model is a token classifier, their model-labelled tags.
"""

import json
import sys
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForTokenClassification, AutoTokenizer


def load_classifier(name: str) -> Any:
    classes = AutoConfig.from_pretrained(name).architectures or []
    if not any(each.endswith("TokenClassification") for each in classes):
        return None
    return AutoModelForTokenClassification.from_pretrained(name).eval()


def describe(text: str, tokenizer: Any, classifier: Any) -> dict[str, Any]:
    encoding = tokenizer(text, return_offsets_mapping=True)
    record = {
        "text": text,
        "input_ids": encoding["input_ids"],
        "offsets": encoding["offset_mapping"],
        "word_ids": encoding.word_ids(),
    }
    if classifier is not None:
        with torch.inference_mode():
            logits = classifier(torch.tensor([encoding["input_ids"]])).logits[0]
        names = classifier.config.id2label
        record["tags"] = [names[tag] for tag in logits.argmax(-1).tolist()]
    return record


def main(name: str) -> None:
    tokenizer = AutoTokenizer.from_pretrained(name)
    classifier = load_classifier(name)
    print(json.dumps({"model": name}))
    for line in sys.stdin.buffer:
        text = line.decode().removesuffix("\n")
        print(json.dumps(describe(text, tokenizer, classifier)))


if __name__ == "__main__":
    main(sys.argv[1])
