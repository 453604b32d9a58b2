package org.nestner.corpus.internal.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.InputException;
import org.nestner.io.internal.Printable;

/**
 * The header of a table: the first row that names the column of the texts. It shows the separator
 * by that, and any lines above it are a title.
 */
record TableHeader(List<String> cells, char separator) {
  private static final int MOST_LINES_ABOVE = 50;
  private static final int MOST_TITLE_LINES = 10;
  private static final int MOST_WRAPPED_LINES = 20;

  /** Takes the lines up to the header's end. */
  static TableHeader find(LineReader lines, String wanted) throws IOException {
    List<Character> separators = TableRows.separators(lines);
    List<String> widest = List.of();
    for (int seen = 0; seen < MOST_LINES_ABOVE; seen++) {
      Line line = lines.next();
      if (line == null && seen == 0) {
        throw new InputException(lines.name(), "it is empty, without even a header");
      }
      if (line == null) {
        break;
      }
      TableHeader header = at(line, lines, separators, wanted);
      if (header != null) {
        return header.width() > 1 ? header : header.orBelowTitle(lines, separators, wanted);
      }
      for (char separator : separators) {
        List<String> cells = TableRows.cells(line.text(), separator);
        widest = cells.size() > widest.size() && seen < 3 ? cells : widest;
      }
    }
    throw new InputException(
        lines.name(),
        "no header names a column %s. --text-field chooses from: %s"
            .formatted(
                Printable.quote(wanted), Printable.shortened(String.join(", ", widest), 120)));
  }

  /** The header that starts at a line, if one does. Its quoted cells may hold line breaks. */
  private static @Nullable TableHeader at(
      Line first, LineReader lines, List<Character> separators, String wanted) throws IOException {
    List<Line> taken = new ArrayList<>(List.of(first));
    String text = first.text();
    for (Line line;
        text.chars().filter(c -> c == '"').count() % 2 == 1
            && taken.size() < MOST_WRAPPED_LINES
            && (line = lines.next()) != null; ) {
      taken.add(line);
      text += "\n" + line.text();
    }
    for (char separator : separators) {
      List<String> cells =
          TableRows.quotedCells(text, separator)
              .orElseGet(() -> TableRows.cells(first.text(), separator));
      if (cells.stream().map(TableRows::key).anyMatch(TableRows.key(wanted)::equals)) {
        int length = 1 + (int) String.join("", cells).chars().filter(c -> c == '\n').count();
        taken.subList(0, length).forEach(Line::requireDecoded);
        lines.unread(taken.subList(length, taken.size()));
        // With one column and no separator to show, a comma is part of the text.
        boolean isShown = cells.size() > 1 || separators.size() == 1 || separator == '\t';
        return new TableHeader(cells, isShown ? separator : TableRows.NO_SEPARATOR);
      }
    }
    lines.unread(taken.subList(1, taken.size()));
    return null;
  }

  /** The column's name alone is a title if a wider header follows, with a row of its width. */
  private TableHeader orBelowTitle(LineReader lines, List<Character> separators, String wanted)
      throws IOException {
    List<Line> below = new ArrayList<>();
    for (Line line;
        below.size() < MOST_TITLE_LINES && !lines.isPaused() && (line = lines.next()) != null; ) {
      below.add(line);
    }
    for (int at = 0; at + 1 < below.size(); at++) {
      for (char each : separators) {
        TableHeader other = new TableHeader(TableRows.cells(below.get(at).text(), each), each);
        // In prose, a space follows a comma.
        if (other.width() > 1
            && other.cells.stream().noneMatch(cell -> cell.startsWith(" "))
            && other.cells.stream().map(TableRows::key).anyMatch(TableRows.key(wanted)::equals)
            && TableRows.cells(below.get(at + 1).text(), each).size() == other.cells.size()) {
          below.get(at).requireDecoded();
          lines.unread(below.subList(at + 1, below.size()));
          return other;
        }
      }
    }
    lines.unread(below);
    return this;
  }

  private long width() {
    return cells.stream().filter(cell -> !cell.isBlank()).count();
  }
}
