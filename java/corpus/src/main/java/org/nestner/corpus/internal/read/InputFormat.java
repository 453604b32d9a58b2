package org.nestner.corpus.internal.read;

/** The formats that can be read. */
public enum InputFormat {
  TEXT,
  JSONL,
  BRAT,
  CONLL,
  GENIA,
  NNE
}
