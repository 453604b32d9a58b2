package org.nestner.corpus.internal.read;

import static java.nio.charset.CodingErrorAction.REPLACE;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.InputException;
import org.nestner.io.internal.Decompression;

/**
 * Reads the lines of a stream, which may be compressed. A bad byte is noted on its own line, so
 * that earlier lines are still delivered and later ones can be.
 */
final class LineReader {
  /** In characters. Parsing a line takes up to twelve bytes of the heap for each. */
  static final long LONGEST_LINE = Math.min(1 << 26, Runtime.getRuntime().maxMemory() / 12);

  /** Stands for bad bytes: half a surrogate pair, which no good bytes give. */
  private static final String BAD = "\uD800";

  private static final Pattern BAD_ALONE = Pattern.compile("\\p{Cs}");
  private static final int BUFFER = 1 << 13;
  private static final int SAMPLE_LINES = 1000;
  private static final int SAMPLE_CHARACTERS = 1 << 20;

  private final String name;
  private final BufferedInputStream raw;
  private final Reader in;
  private final @Nullable Runnable beforeBlocking;
  private final Charset charset;
  private final CharBuffer chars = CharBuffer.allocate(BUFFER).flip();
  private final Deque<Line> ahead = new ArrayDeque<>();
  private final char lineEnd;
  private final String head;
  private @Nullable UnaryOperator<String> rewriting;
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
    this.beforeBlocking = beforeBlocking;
    BufferedInputStream bytes = new BufferedInputStream(new Arriving(Decompression.of(raw)));
    byte[] head = Decompression.peek(bytes);
    this.charset = Encodings.of(head, encoding, name);
    CharsetDecoder decoder = charset.newDecoder().replaceWith(BAD);
    this.in =
        new InputStreamReader(
            bytes, decoder.onMalformedInput(REPLACE).onUnmappableCharacter(REPLACE));
    String start = new String(head, charset);
    this.head = start.startsWith(Line.BYTE_ORDER_MARK) ? start.substring(1) : start;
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

  /** The first characters, which show some formats even in a file that is one endless line. */
  String head() {
    return head;
  }

  /** Changes the text of every line that has not been taken yet. */
  void rewrite(UnaryOperator<String> change) {
    rewriting = change;
    List<Line> peeked = List.copyOf(ahead);
    ahead.clear();
    peeked.forEach(line -> ahead.add(line.rewritten(change)));
  }

  /** All that has not been taken, for formats in which lines mean nothing and have no limit. */
  Reader characters() {
    return new Characters();
  }

  /** The next line, or null after the last. */
  @Nullable Line next() throws IOException {
    return ahead.isEmpty() ? read() : ahead.remove();
  }

  /** The lines up to the next blank one, after any blank ones; empty at the end. */
  List<Line> nextBlock() throws IOException {
    return nextBlock((first, line) -> false);
  }

  /** The same, but also up to a line that starts another block than the first line did. */
  List<Line> nextBlock(BiPredicate<Line, Line> startsAnother) throws IOException {
    return nextLines((first, line) -> line.isBlank() || startsAnother.test(first, line));
  }

  /** The lines that are not blank, up to the next that starts a record; empty at the end. */
  List<Line> nextRun(Predicate<Line> startsRecord) throws IOException {
    return nextLines((first, line) -> startsRecord.test(line));
  }

  private List<Line> nextLines(BiPredicate<Line, Line> endsThem) throws IOException {
    List<Line> block = new ArrayList<>();
    long length = 0;
    for (Line line = next(); line != null; line = next()) {
      if (!block.isEmpty() && endsThem.test(block.get(0), line)) {
        ahead.addFirst(line);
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
        && !in.ready()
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
    boolean isWhole = false;
    while (!isWhole && (chars.hasRemaining() || fill())) {
      int start = chars.position();
      while (!isWhole && chars.hasRemaining()) {
        isWhole = chars.get() == lineEnd;
      }
      if (line.append(chars.array(), start, chars.position() - start).length() > LONGEST_LINE) {
        throw tooLong(name + ", line " + (number + 1), "line", "Split it");
      }
    }
    String text = line.toString();
    String mended = text.contains(BAD) ? BAD_ALONE.matcher(text).replaceAll("\uFFFD") : text;
    return text.isEmpty()
        ? null
        : new Line(name, ++number, mended, mended.equals(text) ? null : charset)
            .rewritten(rewriting);
  }

  private boolean fill() throws IOException {
    in.read(chars.clear());
    return chars.flip().hasRemaining();
  }

  private static InputException tooLong(String origin, String what, String advice) {
    String limit = LONGEST_LINE < 1 << 26 ? "the limit with this much memory" : "the limit";
    String problem = "the %s has more than %s characters, %s. %s";
    return new InputException(origin, problem.formatted(what, LONGEST_LINE, limit, advice));
  }

  /**
   * Never promises more bytes, so that the decoder hands over what it has before it waits or fails.
   */
  private final class Arriving extends ProxyInputStream {
    Arriving(InputStream bytes) {
      super(bytes);
    }

    @Override
    protected void beforeRead(int count) throws IOException {
      if (beforeBlocking != null && raw.available() == 0) {
        beforeBlocking.run();
      }
    }

    @Override
    public int available() {
      return 0;
    }
  }

  /** Hands over what comes before a bad byte, and then fails. */
  private final class Characters extends Reader {
    private Reader peeked = Reader.nullReader();
    private boolean isAtStart = number == 0;

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      int count = peeked.read(buffer, offset, length);
      if (count >= 0) {
        return count;
      }
      Line line = ahead.poll();
      if (line == null) {
        return chars.hasRemaining() || fill() ? readFresh(buffer, offset, length) : -1;
      }
      if (line.failedEncoding() != null) {
        throw new InputException(line.origin(), Encodings.problem(charset));
      }
      peeked = new StringReader(line.raw().replaceFirst("^" + Line.BYTE_ORDER_MARK, " "));
      return read(buffer, offset, length);
    }

    private int readFresh(char[] buffer, int offset, int length) {
      int count = 0;
      while (count < length && chars.hasRemaining() && !isAtBadByte()) {
        char c = chars.get();
        boolean isMark = isAtStart && c == '\uFEFF';
        isAtStart = false;
        buffer[offset + count++] = isMark ? ' ' : c;
        number += c == lineEnd ? 1 : 0;
      }
      if (count == 0) {
        throw new InputException(name + ", line " + (number + 1), Encodings.problem(charset));
      }
      return count;
    }

    private boolean isAtBadByte() {
      return chars.charAt(0) == BAD.charAt(0)
          && (chars.remaining() == 1 || !Character.isLowSurrogate(chars.charAt(1)));
    }

    @Override
    public void close() {}
  }
}
