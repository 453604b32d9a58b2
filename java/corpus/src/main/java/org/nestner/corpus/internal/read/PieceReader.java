package org.nestner.corpus.internal.read;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import org.jspecify.annotations.Nullable;

/** Hands over one piece at a time, so that a parser never waits for more input than it needs. */
final class PieceReader extends Reader {
  interface Source {
    /** The next piece, or null after the last. */
    @Nullable String next() throws IOException;
  }

  private final Source source;
  private Reader rest = Reader.nullReader();

  PieceReader(Source source) {
    this.source = source;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = rest.read(buffer, offset, length);
    String piece = count < 0 ? source.next() : null;
    if (piece == null) {
      return count;
    }
    rest = new StringReader(piece);
    return read(buffer, offset, length);
  }

  @Override
  public void close() {}
}
