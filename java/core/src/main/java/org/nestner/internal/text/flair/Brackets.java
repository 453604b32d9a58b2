package org.nestner.internal.text.flair;

/** Follows one kind of bracket through a sentence as it grows. */
final class Brackets {
  private final char opener;
  private final char closer;
  private boolean opened;
  private int depth;

  Brackets(char opener, char closer) {
    this.opener = opener;
    this.closer = closer;
  }

  void reset() {
    opened = false;
    depth = 0;
  }

  /** Counts from the sentence's first opener on. */
  void read(String piece) {
    for (int at = 0; at < piece.length(); at++) {
      opened |= piece.charAt(at) == opener;
      depth += opened ? change(piece.charAt(at)) : 0;
    }
  }

  boolean isOpen() {
    return depth > 0;
  }

  /** Whether a piece, up to its last closer, closes more than it opens. */
  boolean isClosedBy(String piece) {
    return piece.chars().limit(piece.lastIndexOf(closer) + 1L).map(this::change).sum() < 0;
  }

  private int change(int c) {
    return (c == opener ? 1 : 0) - (c == closer ? 1 : 0);
  }
}
