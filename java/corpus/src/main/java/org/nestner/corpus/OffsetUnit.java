package org.nestner.corpus;

/** What a file's offsets into a text count. */
public enum OffsetUnit {
  CODE_POINTS,
  UTF_16,
  UTF_8
}
