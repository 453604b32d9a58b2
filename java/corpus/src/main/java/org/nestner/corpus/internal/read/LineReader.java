package org.nestner.corpus.internal.read;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.InputException;
import org.nestner.io.internal.Decompression;

/**
 * Reads the lines of a stream, which may be compressed. A bad byte spoils only its own line, so
 * that earlier lines are still delivered and later ones can be.
 */
final class LineReader {
  /** In characters. Parsing a line takes up to twelve bytes of the heap for each. */
  static final long LONGEST_LINE = Math.min(1 << 26, Runtime.getRuntime().maxMemory() / 12);

  private static final int SAMPLE_LINES = 1000;
  private static final int SAMPLE_CHARACTERS = 1 << 20;

  private final String name;
  private final BufferedInputStream raw;
  private final Reader in;
  private final boolean isLive;
  private final Charset charset;
  private final char[] buffer = new char[1 << 13];
  private final Deque<CharBuffer> unread = new ArrayDeque<>();
  private final char lineEnd;
  private final String head;
  private UnaryOperator<String> rewriting = UnaryOperator.identity();
  private long number = 1;
  private boolean startsLine = true;

  /** {@code onPause} is what to do when the next line has not arrived yet; null for a file. */
  LineReader(
      String name, InputStream stream, @Nullable Charset encoding, @Nullable Runnable onPause)
      throws IOException {
    this.name = name;
    this.raw = new BufferedInputStream(stream);
    this.isLive = onPause != null;
    BufferedInputStream bytes =
        new BufferedInputStream(
            new ProxyInputStream(Decompression.of(raw)) {
              @Override
              protected void beforeRead(int count) throws IOException {
                if (onPause != null && raw.available() == 0) {
                  onPause.run();
                }
              }

              /** So that the decoder hands over what it has before it waits or fails. */
              @Override
              public int available() {
                return 0;
              }
            });
    byte[] start = Decompression.peek(bytes);
    this.charset = Encodings.of(start, encoding, name);
    this.in = Encodings.reader(bytes, charset);
    this.head = withoutMark(new String(start, charset));
    // Only old Mac files end their lines with a lone carriage return.
    this.lineEnd = head.matches("[^\n\r]*+\r[^\n]++") ? '\r' : '\n';
  }

  String name() {
    return name;
  }

  /** The first characters, which show some formats even in a file that is one endless line. */
  String head() {
    return head;
  }

  /** Changes the text of every line that has not been taken yet. */
  void rewrite(UnaryOperator<String> change) {
    rewriting = change;
  }

  /** All that has not been taken, for formats in which lines mean nothing and have no limit. */
  Reader characters() {
    return new PieceReader(
        () -> {
          long first = number;
          boolean isAtStart = startsLine;
          String piece = nextPiece();
          if (piece != null && Encodings.hasBadBytes(piece)) {
            throw new InputException(name + ", line " + first, Encodings.problem(charset));
          }
          return piece != null && isAtStart ? withoutMark(piece) : piece;
        });
  }

  /** The next line, or null after the last. */
  @Nullable Line next() throws IOException {
    long own = number;
    StringBuilder line = new StringBuilder();
    for (String piece; number == own && (piece = nextPiece()) != null; ) {
      if (line.append(piece).length() > LONGEST_LINE) {
        throw tooLong(name + ", line " + own, "line", "Split it");
      }
    }
    int end = line.length();
    while (end > 0 && (line.charAt(end - 1) == '\n' || line.charAt(end - 1) == '\r')) {
      end--;
    }
    String whole = line.toString();
    return whole.isEmpty()
        ? null
        : new Line(
            name, own, whole, rewriting.apply(withoutMark(whole.substring(0, end))), charset);
  }

  /** Gives back the raw text of the last lines that were taken, from this line number on. */
  void unread(long first, CharSequence text) {
    if (!text.isEmpty()) {
      unread.push(CharBuffer.wrap(text));
      number = first;
      startsLine = true;
    }
  }

  /** Gives back the last lines that were taken. */
  void unread(List<Line> lines) {
    for (int i = lines.size() - 1; i >= 0; i--) {
      unread(lines.get(i).number(), lines.get(i).raw());
    }
  }

  /** The lines that are not blank, up to one that ends those before it; empty at the end. */
  List<Line> nextLines(BiPredicate<List<Line>, Line> endsThem) throws IOException {
    List<Line> block = new ArrayList<>();
    long length = 0;
    for (Line line = next(); line != null; line = next()) {
      if (!block.isEmpty() && endsThem.test(block, line)) {
        unread(line.number(), line.raw());
        break;
      }
      if (!line.isBlank()) {
        block.add(line);
        length += line.raw().length();
      }
      if (length > LONGEST_LINE) {
        throw tooLong(block.get(0).origin(), "sentence", "End sentences with blank lines");
      }
    }
    return block;
  }

  /** Refuses a record of a format without lines that is longer than a line may be. */
  static void requireShort(String origin, long length) {
    if (length > LONGEST_LINE) {
      throw tooLong(origin, "document", "Split it");
    }
  }

  /** The first line that is not blank, if it is near the start, without taking it. */
  String peekFirst() throws IOException {
    return peek(line -> !line.isBlank()).stream()
        .filter(line -> !line.isBlank())
        .findFirst()
        .orElse("");
  }

  /** The first lines, without taking them. It does not wait beyond a blank line for more. */
  List<String> peekSample() throws IOException {
    return peek(line -> line.isBlank() && line.number() > 1 && isPaused());
  }

  /** Whether all that has arrived through a pipe has been taken. */
  boolean isPaused() {
    try {
      return isLive && unread.isEmpty() && !in.ready() && raw.available() == 0;
    } catch (IOException leftToTheNextRead) {
      return false;
    }
  }

  private List<String> peek(Predicate<Line> isLast) throws IOException {
    List<Line> lines = new ArrayList<>();
    long length = 0;
    for (Line line = next(); line != null; line = next()) {
      lines.add(line);
      length += line.raw().length();
      if (lines.size() == SAMPLE_LINES || length >= SAMPLE_CHARACTERS || isLast.test(line)) {
        break;
      }
    }
    unread(lines);
    return lines.stream().map(Line::text).toList();
  }

  /** The text up to the end of the line, or as much of it as has been decoded. */
  private @Nullable String nextPiece() throws IOException {
    if (unread.isEmpty()) {
      int count = in.read(buffer);
      if (count < 0) {
        return null;
      }
      unread.push(CharBuffer.wrap(buffer, 0, count));
    }
    CharBuffer chars = unread.element();
    CharBuffer piece = chars.duplicate();
    boolean isWhole = false;
    while (!isWhole && chars.hasRemaining()) {
      isWhole = chars.get() == lineEnd;
    }
    if (!chars.hasRemaining()) {
      unread.pop();
    }
    number += isWhole ? 1 : 0;
    startsLine = isWhole;
    return piece.limit(chars.position()).toString();
  }

  private static String withoutMark(String text) {
    return text.startsWith(Line.BYTE_ORDER_MARK) ? text.substring(1) : text;
  }

  static InputException tooLong(String origin, String what, String advice) {
    String limit = LONGEST_LINE < 1 << 26 ? "the limit with this much memory" : "the limit";
    String problem = "the %s has more than %s characters, %s. %s";
    return new InputException(origin, problem.formatted(what, LONGEST_LINE, limit, advice));
  }
}
