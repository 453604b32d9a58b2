package org.nestner;

/** How a text is cut into sentences. No mention crosses a cut. */
public enum SentenceSplitting {
  /** At sentence-final punctuation, and at line breaks that are not mere wrapping. */
  AUTO,
  /** At every line break, and nowhere else. */
  LINES,
  /** Never: the text is one sentence. */
  NONE
}
