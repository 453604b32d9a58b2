package org.nestner.documents.internal.format;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A table's separator and header, as its first rows show them.
 *
 * @param header the index of the header among the rows, or -1
 */
record TableLayout(char separator, List<List<String>> rows, int header) {
  private static final int SAMPLE_ROWS = 60;
  private static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])");
  private static final Pattern DATA = Pattern.compile("@|^[+(]?\\d[\\d\\s().,:/-]*$");
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}_ .-]{0,30}");

  /** A row with one of these is a header, and not the first row of a table that has none. */
  private static final Pattern USUAL_COLUMN =
      Pattern.compile(
          "(?i)(.*[ _])?(id|name|e-?mail|phone|address|date|time|text|notes?|type|amount)");

  /** Of separators that fit equally well, {@code likeliest} wins. */
  static TableLayout of(String head, char likeliest) {
    Matcher declared = DECLARATION.matcher(head);
    String separators = declared.lookingAt() ? declared.group(1) : likeliest + "\t;,|";
    TableLayout best = read(head, separators.charAt(0));
    for (char separator : separators.substring(1).toCharArray()) {
      TableLayout other = read(head, separator);
      best = other.fit() > best.fit() ? other : best;
    }
    return best;
  }

  /** Whether text that has no telling name is beyond doubt a table. */
  boolean isCertain(String head) {
    return header == 0
        && rows.size() > 1
        && width() > 1
        // The last row of the sample may be cut short.
        && rowsOfWidth(width()) >= Math.max(2, rows.size() - 1)
        && rows.get(0).stream().allMatch(PLAIN_NAME.asMatchPredicate())
        && !head.lines().findFirst().orElse("").contains(separator + " ");
  }

  boolean isSureHeader(long row) {
    return row == header && rows.get(header).stream().anyMatch(USUAL_COLUMN.asMatchPredicate());
  }

  /** The name of a cell's column, which is empty down to the header. */
  String name(long row, int column) {
    return header >= 0 && row > header && column < rows.get(header).size()
        ? rows.get(header).get(column)
        : "";
  }

  private static TableLayout read(String head, char separator) {
    List<List<String>> rows = new ArrayList<>();
    for (int at = 0; at < head.length() && rows.size() < SAMPLE_ROWS; ) {
      Row quoted = Row.at(head, at, separator, true);
      Row row = quoted != null ? quoted : requireNonNull(Row.at(head, at, separator, false));
      rows.add(row.texts(head));
      at = row.end();
    }
    return new TableLayout(separator, rows, headerAmong(rows));
  }

  /** The first row that fills most columns, unless that holds data. Those above are a title. */
  private static int headerAmong(List<List<String>> rows) {
    long most = rows.stream().mapToLong(TableLayout::filled).max().orElse(0);
    int header = -1;
    for (int i = 0; i < rows.size(); i++) {
      List<String> row = rows.get(i);
      long filled = filled(row);
      boolean isData =
          row.stream().filter(DATA.asPredicate()).count() * 4 > filled
              || row.stream().anyMatch(cell -> cell.contains("@"));
      if (filled == most && isData) {
        break;
      }
      if (!isData && filled > 0 && (header < 0 || filled > filled(rows.get(header)))) {
        header = i;
      }
      if (header == i && filled * 4 >= most * 3) {
        break;
      }
    }
    return header >= 0 && filled(rows.get(header)) * 2 >= most ? header : -1;
  }

  private static long filled(List<String> row) {
    return row.stream().filter(cell -> !cell.isEmpty()).count();
  }

  /** The usual number of cells in a row that has several. */
  private int width() {
    return rows.stream()
        .map(List::size)
        .filter(size -> size > 1)
        .max(Comparator.comparingLong(this::rowsOfWidth))
        .orElse(1);
  }

  private long rowsOfWidth(int width) {
    return rows.stream().filter(row -> row.size() == width).count();
  }

  private long fit() {
    int width = width();
    return width == 1 ? 0 : rowsOfWidth(width) * SAMPLE_ROWS + Math.min(width, SAMPLE_ROWS - 1);
  }
}
