package org.nestner.corpus;

/** The formats that can be read. */
public enum InputFormat {
  /** A whole file as one text. */
  TEXT,
  /** A JSON object a line, in our own shape or that of spaCy, Prodigy, Doccano or Hugging Face. */
  JSONL,
  /** brat's {@code .txt} and {@code .ann} files. */
  BRAT,
  /** A token a line, with a column of tags for each layer. */
  CONLL,
  /** The GENIA corpus's XML. */
  GENIA,
  /** The NNE corpus's blocks of lines. */
  NNE,
  /** A JSON list of such objects, as Label Studio exports. */
  JSON,
  /** PubTator's titles, abstracts and lines of mentions. */
  PUBTATOR,
  /** BioC, as XML or as JSON. */
  BIOC,
  /** The TSV 3 of WebAnno and INCEpTION. */
  WEBANNO,
  /** A CSV or TSV table, with a text in one column of each row. */
  CSV
}
