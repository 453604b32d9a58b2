package org.nestner.corpus.internal.read;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.Warnings;

/** The rows of a CSV or TSV file. After a broken one, it goes on at the next line. */
final class TableRows {
  /** Commas come first, so that they win where a line has none of them. */
  static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

  /** For a table of one column. No text holds it. */
  static final char NO_SEPARATOR = '\uFFFE';

  private static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=(.)\"?[,;\t ]*");

  /** A quote that is open over this many whole rows was never meant as one. */
  private static final int MOST_ROWS_IN_QUOTES = 1000;

  /** A row, and the line that it starts on. */
  record Row(Line line, List<String> cells) {}

  private final LineReader lines;
  private final char separator;
  private final StringBuilder taken = new StringBuilder();
  private final int width;
  private final Warnings warnings;
  private @Nullable Line first;

  /** How many lines of a TSV's row are whole rows themselves, or -1 if one is not. */
  private int wholeRows;

  private Iterator<CSVRecord> records;

  TableRows(LineReader lines, char separator, int width, Warnings warnings) throws IOException {
    this.width = width;
    this.warnings = warnings;
    this.lines = lines;
    this.separator = separator;
    this.records = parse();
  }

  /** The separators to try, likeliest first. It takes Excel's first line "sep=;", and obeys it. */
  static List<Character> separators(LineReader lines) throws IOException {
    Line line = lines.next();
    Matcher declaration = DECLARATION.matcher(line == null ? "" : line.text());
    if (declaration.matches() && !declaration.group(1).equals("\"")) {
      return List.of(declaration.group(1).charAt(0));
    }
    lines.unread(Stream.ofNullable(line).toList());
    return FileNames.extension(lines.name()).equals("tsv")
        ? List.of('\t', ',', ';', '|')
        : SEPARATORS;
  }

  /** The cells of a line that is a whole row. */
  static List<String> cells(String line, char separator) {
    return quotedCells(line, separator)
        .orElseGet(() -> List.of(line.split(Pattern.quote(String.valueOf(separator)), -1)));
  }

  /** The cells of the first row of a text, unless its quotes are broken. */
  static Optional<List<String>> quotedCells(String text, char separator) {
    try (CSVParser parser = parser(new StringReader(text), separator)) {
      return Optional.of(parser.stream().findFirst().map(CSVRecord::toList).orElse(List.of()));
    } catch (IOException | UncheckedIOException notQuoted) {
      return Optional.empty();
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
        if (wholeRows > 1) {
          warnings.add(
              "quotes around whole rows of a TSV file, read as part of their cells",
              row.line.origin());
          return afterBadQuote(row.line);
        }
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

  /**
   * The parser's builder needs a newer Commons IO than Spark 3.5.0 puts first on the class path.
   */
  @SuppressWarnings("deprecation")
  private static CSVParser parser(Reader text, char separator) throws IOException {
    return new CSVParser(text, CSVFormat.RFC4180.builder().setDelimiter(separator).get());
  }

  /** Never reads ahead, so that a row's lines are known and a pipe is answered as it comes. */
  private Iterator<CSVRecord> parse() throws IOException {
    return parser(new PieceReader(this::nextLine), separator).iterator();
  }

  private @Nullable String nextLine() throws IOException {
    Line line = lines.next();
    if (line == null) {
      return null;
    }
    first = taken.isEmpty() ? line : first;
    wholeRows = taken.isEmpty() ? 0 : wholeRows;
    if (wholeRows >= 0 && !line.isBlank()) {
      boolean isWhole =
          separator == '\t'
              && width > 1
              && line.text().chars().filter(c -> c == '\t').count() == width - 1;
      wholeRows = isWhole ? wholeRows + 1 : -1;
    }
    if (taken.append(line.raw()).length() > LineReader.LONGEST_LINE) {
      throw LineReader.tooLong(
          requireNonNull(first).origin(), "row", "Close its quote, or split it");
    }
    if (wholeRows > MOST_ROWS_IN_QUOTES) {
      throw new CSVException("The quote is not closed");
    }
    return line.text() + (line.raw().endsWith("\r\n") ? "\r\n" : "\n");
  }
}
