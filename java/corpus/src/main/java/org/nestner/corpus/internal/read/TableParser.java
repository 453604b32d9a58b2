package org.nestner.corpus.internal.read;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.ColumnNames;
import org.nestner.corpus.internal.InputException;
import org.nestner.io.internal.Printable;

/** Reads one column of a CSV or TSV file as texts, and keeps the others as their fields. */
final class TableParser implements Parser {

  private final TableRows rows;
  private final List<String> names = new ArrayList<>();
  private final int textColumn;
  private final int idColumn;
  private final @Nullable MentionCells mentions;

  TableParser(LineReader lines, Context context) throws IOException {
    String wanted = requireNonNullElse(context.options().textField(), "text");
    TableHeader header = TableHeader.find(lines, wanted);
    List<String> stripped = header.cells().stream().map(String::strip).toList();
    List<String> keys = stripped.stream().map(TableRows::key).toList();
    boolean isExact = stripped.contains(wanted);
    if (isExact
        ? Collections.frequency(stripped, wanted) > 1
        : Collections.frequency(keys, TableRows.key(wanted)) > 1) {
      throw new InputException(
          lines.name(),
          "several columns are named " + Printable.quote(wanted) + ". Rename all but one");
    }
    textColumn = isExact ? stripped.indexOf(wanted) : keys.indexOf(TableRows.key(wanted));
    idColumn = keys.indexOf("id");
    nameColumns(stripped);
    rows = new TableRows(lines, header.separator(), stripped.size(), context.warnings());
    mentions =
        context.readsMentions()
            ? new MentionCells(stripped, textColumn, lines.name(), context)
            : null;
  }

  /** Each field needs a name of its own, and none that would pass for a document's content. */
  private void nameColumns(List<String> header) {
    List<String> all = new ArrayList<>(List.of("text", "tokens", JsonMentions.ENTITIES));
    all.addAll(header);
    all.set(3 + textColumn, "");
    names.addAll(ColumnNames.distinct(all).subList(3, all.size()));
    names.set(textColumn, "text");
  }

  @Override
  public @Nullable Document next() throws IOException {
    for (TableRows.Row row = rows.next(); row != null; row = rows.next()) {
      Document document = mentions == null ? read(row) : mentions.mark(read(row), row.cells());
      if (document != null) {
        return document;
      }
    }
    return null;
  }

  private Document read(TableRows.Row row) {
    List<String> cells = row.cells();
    boolean isShort = names.stream().skip(cells.size()).anyMatch(name -> !name.isEmpty());
    if (isShort || cells.stream().skip(names.size()).anyMatch(cell -> !cell.isBlank())) {
      throw row.line()
          .bad(
              "the row has %s cells, but the header has %s. A cell that holds the separator or a line break must be in quotes"
                  .formatted(cells.size(), names.size()));
    }
    String origin = row.line().origin();
    BadRecord.requireWithinLimit(origin, cells.get(textColumn).length());
    List<Document.Field> fields = new ArrayList<>();
    for (int column = 0; column < Math.min(names.size(), cells.size()); column++) {
      String name = names.get(column);
      if (!name.isEmpty() || !cells.get(column).isBlank()) {
        fields.add(
            new Document.Field(
                name.isEmpty() ? "column " + (column + 1) : name, cells.get(column), null));
      }
    }
    return Document.ofText(cells.get(textColumn), origin)
        .withId(idColumn < 0 ? null : cells.get(idColumn))
        .withFields(fields);
  }
}
