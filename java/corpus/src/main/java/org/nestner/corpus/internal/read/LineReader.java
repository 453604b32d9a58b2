package org.nestner.corpus.internal.read;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.InputException;

/**
 * Reads the lines of a stream, which may be compressed. A bad byte is noted on its own line, so
 * that earlier lines are still delivered and later ones can be.
 */
final class LineReader {
  private static final int LONGEST_LINE = 1 << 26;
  private static final int BUFFER = 1 << 13;
  private static final int SAMPLE_LINES = 1000;
  private static final int SAMPLE_CHARACTERS = 1 << 20;

  private final String name;
  private final BufferedInputStream raw;
  private final InputStream in;
  private final @Nullable Runnable beforeBlocking;
  private final CharsetDecoder decoder;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER).flip();
  private final CharBuffer chars = CharBuffer.allocate(BUFFER).flip();
  private final Deque<Line> ahead = new ArrayDeque<>();
  private final char lineEnd;
  private boolean ended;
  private boolean damaged;
  private long number;

  /**
   * Starts reading.
   *
   * @param beforeBlocking what to do when the next line has not arrived yet; null for a file
   */
  LineReader(
      String name,
      InputStream stream,
      @Nullable Charset encoding,
      @Nullable Runnable beforeBlocking)
      throws IOException {
    this.name = name;
    this.raw = new BufferedInputStream(stream);
    this.in = Decompression.of(raw);
    this.beforeBlocking = beforeBlocking;
    do {
      readBytes();
    } while (!ended && bytes.limit() < 4 && bytes.get(bytes.limit() - 1) != '\n');
    byte[] head = Arrays.copyOf(bytes.array(), bytes.limit());
    Charset charset = Encodings.of(head, encoding, name);
    this.decoder = charset.newDecoder();
    String start = new String(head, charset);
    int firstReturn = start.indexOf('\r');
    // Only old Mac files end their lines with a lone carriage return.
    this.lineEnd =
        start.indexOf('\n') < 0 && firstReturn >= 0 && firstReturn < start.length() - 1
            ? '\r'
            : '\n';
  }

  String name() {
    return name;
  }

  /** The next line, or null after the last. */
  @Nullable Line next() throws IOException {
    return ahead.isEmpty() ? read() : ahead.remove();
  }

  /** The lines up to the next blank one, after any blank ones; empty at the end. */
  List<Line> nextBlock() throws IOException {
    List<Line> block = new ArrayList<>();
    long length = 0;
    for (Line line = next(); line != null; line = next()) {
      if (!line.isBlank()) {
        block.add(line);
        length += line.raw().length();
      } else if (!block.isEmpty()) {
        break;
      }
      if (length > LONGEST_LINE) {
        throw new InputException(
            block.get(0).origin(),
            "the sentence is longer than 64 MiB, the limit. End sentences with blank lines");
      }
    }
    return block;
  }

  /** The first line that is not blank, if it is near the start, without taking it. */
  String peekFirst() throws IOException {
    for (Line line = peekMore(); line != null && ahead.size() < SAMPLE_LINES; line = peekMore()) {
      if (!line.isBlank()) {
        return line.text();
      }
    }
    return "";
  }

  /** The first lines, without taking them. It does not wait beyond a blank line for more. */
  List<String> peekSample() throws IOException {
    long length = ahead.stream().mapToLong(line -> line.raw().length()).sum();
    while (ahead.size() < SAMPLE_LINES && length < SAMPLE_CHARACTERS && !isPausedAfterBlock()) {
      Line line = peekMore();
      if (line == null) {
        break;
      }
      length += line.raw().length();
    }
    return ahead.stream().map(Line::text).toList();
  }

  private boolean isPausedAfterBlock() throws IOException {
    return beforeBlocking != null
        && ahead.size() > 1
        && ahead.getLast().isBlank()
        && !chars.hasRemaining()
        && !bytes.hasRemaining()
        && raw.available() == 0;
  }

  private @Nullable Line peekMore() throws IOException {
    Line line = read();
    if (line != null) {
      ahead.add(line);
    }
    return line;
  }

  private @Nullable Line read() throws IOException {
    StringBuilder line = new StringBuilder();
    damaged = false;
    boolean isWhole = false;
    while (!isWhole && (chars.hasRemaining() || decode())) {
      int start = chars.position();
      while (!isWhole && chars.hasRemaining()) {
        isWhole = chars.get() == lineEnd;
      }
      line.append(chars.array(), start, chars.position() - start);
      if (line.length() > LONGEST_LINE) {
        throw new InputException(
            name + ", line " + (number + 1), "the line is longer than 64 MiB, the limit. Split it");
      }
    }
    return line.isEmpty()
        ? null
        : new Line(name, ++number, line.toString(), damaged ? decoder.charset() : null);
  }

  /** Decodes up to the next bad byte, or else that byte alone. */
  private boolean decode() throws IOException {
    chars.clear();
    CoderResult result = decoder.decode(bytes, chars, ended);
    while (chars.position() == 0 && !result.isError() && !ended) {
      readBytes();
      result = decoder.decode(bytes, chars, ended);
    }
    if (chars.position() == 0 && result.isError()) {
      bytes.position(bytes.position() + result.length());
      chars.put('\uFFFD');
      damaged = true;
    }
    return chars.flip().hasRemaining();
  }

  private void readBytes() throws IOException {
    if (beforeBlocking != null && raw.available() == 0) {
      beforeBlocking.run();
    }
    bytes.compact();
    int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
    ended = count < 0;
    bytes.position(bytes.position() + Math.max(0, count)).flip();
  }
}
