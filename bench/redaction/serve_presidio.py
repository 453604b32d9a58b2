"""Presidio with its default recognizers and en_core_web_lg. Each line in is a JSON list of texts."""
import json
import sys
import time

import spacy
import tldextract
from presidio_analyzer import AnalyzerEngine, BatchAnalyzerEngine
from presidio_anonymizer import AnonymizerEngine

BATCH = 256


def main() -> None:
    # Presidio would otherwise download the model, and the list of domain suffixes.
    if not spacy.util.is_package("en_core_web_lg"):
        sys.exit("This Python lacks en_core_web_lg.")
    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)
    analyzer = BatchAnalyzerEngine(AnalyzerEngine())
    anonymizer = AnonymizerEngine()
    for line in sys.stdin:
        texts = json.loads(line)
        began = time.perf_counter()
        found = analyzer.analyze_iterator(texts, language="en", batch_size=BATCH)
        redacted = [anonymizer.anonymize(text, results).text for text, results in zip(texts, found, strict=True)]
        print(json.dumps({"texts": redacted, "seconds": time.perf_counter() - began}), flush=True)


if __name__ == "__main__":
    main()
