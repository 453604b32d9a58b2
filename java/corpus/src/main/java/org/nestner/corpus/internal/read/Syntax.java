package org.nestner.corpus.internal.read;

/** The formats that can be read. */
public enum Syntax {
  TEXT,
  JSONL,
  BRAT,
  CONLL,
  GENIA,
  NNE,
  JSON,
  PUBTATOR,
  BIOC,
  WEBANNO,
  CSV
}
