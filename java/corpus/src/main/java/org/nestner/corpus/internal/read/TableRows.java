package org.nestner.corpus.internal.read;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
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
  record Row(Line line, List<String> cells) {}

  private final LineReader lines;
  private final char separator;
  private final StringBuilder taken = new StringBuilder();
  private @Nullable Line first;
  private Iterator<CSVRecord> records;

  TableRows(LineReader lines, char separator) throws IOException {
    this.lines = lines;
    this.separator = separator;
    this.records = parse();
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
    try {
      for (taken.setLength(0); records.hasNext(); taken.setLength(0)) {
        Row row = new Row(requireNonNull(first), records.next().toList());
        if (Encodings.hasBadBytes(taken.toString())) {
          throw row.line.bad(Encodings.problem(row.line.encoding()));
        }
        if (!row.cells.stream().allMatch(String::isBlank)) {
          return row;
        }
      }
      return null;
    } catch (UncheckedIOException e) {
      if (!(e.getCause() instanceof CSVException)) {
        throw requireNonNull(e.getCause());
      }
      return afterBadQuote(requireNonNull(first));
    }
  }

  private Row afterBadQuote(Line line) throws IOException {
    lines.unread(line.number() + 1, taken.substring(Math.min(taken.length(), line.raw().length())));
    records = parse();
    if (separator == '\t') {
      // Many programs write TSV with no quoting at all.
      line.requireDecoded();
      return new Row(line, List.of(line.text().split("\t", -1)));
    }
    throw line.bad(
        "a quote is not closed, or more follows it. Put the whole cell in quotes, and double those"
            + " inside it");
  }

  private static CSVFormat format(char separator) {
    return CSVFormat.RFC4180.builder().setDelimiter(separator).get();
  }

  /** Never reads ahead, so that a row's lines are known and a pipe is answered as it comes. */
  private Iterator<CSVRecord> parse() throws IOException {
    return format(separator).parse(new PieceReader(this::nextLine)).iterator();
  }

  private @Nullable String nextLine() throws IOException {
    Line line = lines.next();
    if (line == null) {
      return null;
    }
    first = taken.isEmpty() ? line : first;
    if (taken.append(line.raw()).length() > LineReader.LONGEST_LINE) {
      throw LineReader.tooLong(
          requireNonNull(first).origin(), "row", "Close its quote, or split it");
    }
    return line.text() + (line.raw().endsWith("\r\n") ? "\r\n" : "\n");
  }
}
