package org.nestner.corpus;

/** The formats that can be written. */
public enum OutputFormat {
  /** A tree for each document, for a terminal. */
  PRETTY,
  /** A JSON object a line. */
  JSONL,
  /** A folder of {@code .txt} and {@code .ann} files. */
  BRAT,
  /** A token a line, with a column of BIO tags for each layer. */
  CONLL,
  /** One self-contained page, which draws nesting as labelled bars under the text. */
  HTML,
  /** A JSON list of tasks with pre-annotations, to import into Label Studio. */
  LABEL_STUDIO,
  /** A table with a row for each mention. */
  CSV,
  /** Each text as {@link Document#redacted} gives it. */
  REDACTED,
  /** Each text as {@link Document#pseudonymised} gives it. */
  PSEUDONYMISED
}
