"""Sequence variants, codons and residues, which look like chemicals and are none."""

import re

THREE_LETTERS = "(?i:Ala|Arg|Asn|Asp|Cys|Gln|Glu|Gly|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val|Ter)"
AMINO_ACID = (
    "(?i:alanine|arginine|asparagine|aspartic acid|aspartate|cysteine|glutamine|glutamic acid|glutamate|glycine"
    "|histidine|isoleucine|leucine|lysine|methionine|phenylalanine|proline|serine|threonine|tryptophan|tyrosine|valine)"
)
RESIDUE = f"(?:{AMINO_ACID}s?|{THREE_LETTERS})"
BASE = "(?i:adenine|cytosine|guanine|thymine)"
BECOMES = r"(?: ?-{0,2}> ?| ?→ ?|[- ](?:to|for|by|with)[- ](?:an? )?| ?/ ?)"
FORMS = (
    r"[cgmnpr]\. ?[(*-]?[A-Za-z]{0,3}\d[\w+*>)-]*",
    r"(?:rs|IVS ?)\d[\w+>-]*",
    r"\w*\d ?(?:del|ins|dup|fs)\w*|(?:del|ins|dup|Delta ?)[A-Z]?\d+[A-Z]*|(?:del|ins|dup)[ACGT]+",
    r"[ACDEFGHIKLMNPQRSTVWY]-?\d{2,5}[ACDEFGHIKLMNPQRSTVWXY*]|[STYK]\d{2,4}",
    rf"-?\d* ?[ACGTU]{{1,4}}\d*{BECOMES}[ACGTU]{{1,4}}|[ACGT]{{4,}}|CpG|CAG|CTG|CGG",
    rf"{RESIDUE}[- (]{{0,2}}\d+\)?(?![\d.,]* ?(?:[mnuµ]?[Mg]|micro|%))(?:{BECOMES}|[- ])?(?:{RESIDUE}|X|Stop)?",
    rf"{RESIDUE}{BECOMES}{RESIDUE}|{BASE}{BECOMES}{BASE}|{THREE_LETTERS}(?:-{THREE_LETTERS})+",
    rf"{RESIDUE}(?=[- ](?:residue|kinase|phosphorylat|phosphatase|substitution|zipper|rich|at (?:position|codon)))",
)
VARIANT = re.compile(rf"(?<![^\W_])(?:{'|'.join(FORMS)})(?![^\W_])")


def ranges(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in VARIANT.finditer(text)]
