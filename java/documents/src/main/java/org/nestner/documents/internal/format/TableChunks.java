package org.nestner.documents.internal.format;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.read.BadRecord;
import org.nestner.corpus.internal.write.Spreadsheets;

/** CSV and TSV: a record on each row. A title and the header are redacted too. */
final class TableChunks implements Chunks {
  private final Lines lines;
  private final TableLayout layout;
  private final Context context;
  private long rows;

  TableChunks(Lines lines, TableLayout layout, Context context) {
    this.lines = lines;
    this.layout = layout;
    this.context = context;
  }

  @Override
  public @Nullable Chunk next() throws IOException {
    String first = lines.next();
    if (first == null) {
      return null;
    }
    String origin = lines.origin();
    long index = rows++;
    List<String> more = new ArrayList<>();
    StringBuilder text = new StringBuilder(first);
    Row row = Row.at(first, 0, layout.separator(), true);
    // A quoted cell may go on over several lines.
    boolean isOpen = row == null && endsInQuotes(first);
    for (String line;
        isOpen && text.length() < Context.LONGEST_RECORD && (line = lines.next()) != null; ) {
      more.add(line);
      text.append(line);
      isOpen = endsInQuotes('"' + line);
    }
    row = more.isEmpty() ? row : Row.at(text, 0, layout.separator(), true);
    if (row != null) {
      return chunk(origin, text.toString(), row, index);
    }
    lines.unread(more);
    if (layout.separator() != '\t') {
      throw new BadRecord(
          origin,
          "a quote is not closed, or more follows it. Put the whole cell in quotes, and double"
              + " those inside it");
    }
    // Many programs write TSV with no quoting at all.
    return chunk(origin, first, requireNonNull(Row.at(first, 0, '\t', false)), index);
  }

  private boolean endsInQuotes(String line) {
    return Row.at(line, 0, layout.separator(), true) == null
        && Row.at(line + '"', 0, layout.separator(), true) != null;
  }

  private Chunk chunk(String origin, String source, Row row, long index) {
    List<Value> values = new ArrayList<>();
    for (Row.Cell cell : row.cells()) {
      Value value = cell.value(layout.name(index, values.size()), source);
      values.add(value.framed(cell.start(), cell.end(), edited -> finish(cell, value, edited)));
    }
    if (layout.isSureHeader(index)) {
      values.replaceAll(Value::asKey);
    }
    return new Chunk(origin, source, values);
  }

  private String finish(Row.Cell cell, Value before, String edited) {
    String text = new Row.Cell(0, edited.length(), cell.isQuoted()).text(edited);
    // A restored "+44 20" must be the value that it was.
    if (!context.restores() && Spreadsheets.asText(before.text()).equals(before.text())) {
      text = Spreadsheets.asText(text);
    }
    boolean needsQuotes =
        cell.isQuoted()
            || (text.stripLeading().startsWith("\"") && !before.text().startsWith("\""))
            || text.chars().anyMatch(c -> c == layout.separator() || c == '\n' || c == '\r');
    return needsQuotes ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }
}
