package org.nestner.corpus.internal.read;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV or TSV file. After a broken one, it goes on at the next line. */
final class TableRows {
  /** Commas come first, so that they win where a line has none of them. */
  static final String SEPARATORS = ",;\t|";

  /** A row, and the line that it starts on. */
  record Row(Line line, List<String> cells) {
    boolean isBlank() {
      return cells.stream().allMatch(String::isBlank);
    }
  }

  /** What keeping a line costs, in characters. */
  private static final int LINE_OVERHEAD = 16;

  private final LineReader lines;
  private final CSVFormat format;
  private final Deque<Line> toReadAgain = new ArrayDeque<>();
  private final List<Line> taken = new ArrayList<>();
  private Iterator<CSVRecord> records;

  TableRows(LineReader lines, char separator) throws IOException {
    this.lines = lines;
    this.format = format(separator);
    this.records = format.parse(new LineByLine()).iterator();
  }

  /** The cells of a line that is a whole row. */
  static List<String> cells(String line, char separator) {
    try (CSVParser parser = CSVParser.parse(line, format(separator))) {
      return parser.stream().findFirst().map(CSVRecord::toList).orElse(List.of());
    } catch (IOException | UncheckedIOException notQuoted) {
      return List.of(line.split(Pattern.quote(String.valueOf(separator)), -1));
    }
  }

  /** A column's name, whatever its case and spacing. */
  static String key(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC)
        .replaceAll("[\\s_-]", "")
        .toLowerCase(Locale.ROOT);
  }

  /** The next row that is not blank, or null after the last. */
  @Nullable Row next() throws IOException {
    Row row = nextOrBlank();
    while (row != null && row.isBlank()) {
      row = nextOrBlank();
    }
    return row;
  }

  private @Nullable Row nextOrBlank() throws IOException {
    Line previous = taken.isEmpty() ? null : taken.get(taken.size() - 1);
    taken.clear();
    try {
      if (!records.hasNext()) {
        return null;
      }
      List<String> cells = records.next().toList();
      if (taken.isEmpty()) {
        // A lone carriage return has ended a row within its line.
        taken.add(requireNonNull(previous));
      }
      taken.forEach(Line::requireDecoded);
      return new Row(taken.get(0), cells);
    } catch (UncheckedIOException e) {
      if (!(e.getCause() instanceof CSVException)) {
        throw requireNonNull(e.getCause());
      }
      return afterBadQuote(taken.isEmpty() ? requireNonNull(previous) : taken.get(0));
    }
  }

  private Row afterBadQuote(Line first) throws IOException {
    for (int i = taken.size() - 1; i > 0; i--) {
      toReadAgain.addFirst(taken.get(i));
    }
    records = format.parse(new LineByLine()).iterator();
    if (format.getDelimiterString().equals("\t")) {
      // Many programs write TSV with no quoting at all.
      first.requireDecoded();
      return new Row(first, List.of(first.text().split("\t", -1)));
    }
    throw first.bad(
        "a quote is not closed, or more follows it. Put the whole cell in quotes, and double those"
            + " inside it");
  }

  private static CSVFormat format(char separator) {
    return CSVFormat.RFC4180.builder().setDelimiter(separator).get();
  }

  /** Never reads ahead, so that a row's lines are known and a pipe is answered as it comes. */
  private final class LineByLine extends Reader {
    private Reader rest = Reader.nullReader();
    private long rowLength;

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      int count = rest.read(buffer, offset, length);
      if (count >= 0) {
        return count;
      }
      rowLength = taken.isEmpty() ? 0 : rowLength;
      if (rowLength > LineReader.LONGEST_LINE / 4) {
        throw new CSVException("The quote is never closed.");
      }
      Line line = toReadAgain.isEmpty() ? lines.next() : toReadAgain.remove();
      if (line == null) {
        return -1;
      }
      taken.add(line);
      rowLength += line.raw().length() + LINE_OVERHEAD;
      rest = new StringReader(line.text() + (line.raw().endsWith("\r\n") ? "\r\n" : "\n"));
      return read(buffer, offset, length);
    }

    @Override
    public void close() {}
  }
}
