package org.nestner.cli.internal;

/** The formats of {@code predict} and {@code convert}. */
enum OutputFormat {
  PRETTY,
  JSONL,
  BRAT,
  CONLL,
  HTML
}
