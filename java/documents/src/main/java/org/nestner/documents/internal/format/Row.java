package org.nestner.documents.internal.format;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The cells of one row of a table, with their places, which Commons CSV does not give. */
record Row(List<Cell> cells, int end) {
  private static final Pattern DOUBLED_QUOTE = Pattern.compile("\"\"");

  /** Its range includes the quotes. */
  record Cell(int start, int end, boolean isQuoted) {
    String text(CharSequence source) {
      String written = source.subSequence(start, end).toString();
      return isQuoted ? written.substring(1, written.length() - 1).replace("\"\"", "\"") : written;
    }

    Value value(String name, String source) {
      return isQuoted
          ? Value.unescaped(source, start + 1, end - 1, DOUBLED_QUOTE, quotes -> "\"")
              .build(name, text -> text.replace("\"", "\"\""))
          : Value.verbatim(name, text(source), start, UnaryOperator.identity());
    }
  }

  /**
   * The row that starts at an offset.
   *
   * @param quotes whether a quote at the start of a cell opens a quoted cell
   * @return null if a quote is not closed, or more follows it
   */
  static @Nullable Row at(CharSequence text, int start, char separator, boolean quotes) {
    List<Cell> cells = new ArrayList<>();
    for (int at = start; ; at++) {
      int opening = afterSpaces(text, at);
      if (quotes && is(text, opening, '"')) {
        int closing = opening + 1;
        while (closing < text.length() && (!is(text, closing, '"') || is(text, closing + 1, '"'))) {
          closing += is(text, closing, '"') ? 2 : 1;
        }
        at = afterSpaces(text, closing + 1);
        if (closing >= text.length() || !endsCell(text, at, separator)) {
          return null;
        }
        cells.add(new Cell(opening, closing + 1, true));
      } else {
        int from = at;
        while (!endsCell(text, at, separator)) {
          at++;
        }
        cells.add(new Cell(from, at, false));
      }
      if (!is(text, at, separator)) {
        int lineEnd = is(text, at, '\r') && is(text, at + 1, '\n') ? 2 : 1;
        return new Row(cells, Math.min(text.length(), at + lineEnd));
      }
    }
  }

  List<String> texts(CharSequence source) {
    return cells.stream().map(cell -> cell.text(source).strip()).toList();
  }

  private static boolean endsCell(CharSequence text, int at, char separator) {
    return at >= text.length()
        || is(text, at, separator)
        || is(text, at, '\n')
        || is(text, at, '\r');
  }

  private static int afterSpaces(CharSequence text, int start) {
    int at = start;
    while (is(text, at, ' ')) {
      at++;
    }
    return at;
  }

  private static boolean is(CharSequence text, int at, char c) {
    return at < text.length() && text.charAt(at) == c;
  }
}
