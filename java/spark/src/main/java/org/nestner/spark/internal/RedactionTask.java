package org.nestner.spark.internal;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;
import org.nestner.redact.Field;
import org.nestner.redact.Redaction;
import org.nestner.redact.Redactor;

/** The settings of a redaction that travel to an executor, and the work that it does with them. */
public final class RedactionTask implements Serializable {
  private static final long serialVersionUID = 1L;

  private final RedactorSettings settings;

  // Looked up once for each of Spark's tasks, since that looks at the model's files.
  private transient volatile @Nullable Redactor redactor;

  public RedactionTask(RedactorSettings settings) {
    this.settings = settings;
  }

  public @Nullable String redact(@Nullable String cell) {
    return cell == null ? null : redactor().redact(cell).text();
  }

  /** A partition's rows, with the columns at these indices redacted a bounded batch at a time. */
  public Iterator<Row> redact(Iterator<Row> rows, Map<Integer, String> columns) {
    return new BatchedRows(
        rows,
        row -> fields(row, columns).stream().mapToLong(field -> field.text().length()).sum(),
        batch -> redactAll(batch, columns));
  }

  private List<Row> redactAll(List<Row> rows, Map<Integer, String> columns) {
    Iterator<List<Redaction>> records =
        redactor()
            .redactRecords(rows.stream().map(row -> fields(row, columns)).toList())
            .iterator();
    List<Row> redacted = new ArrayList<>();
    for (Row row : rows) {
      Iterator<Redaction> cells = records.next().iterator();
      @Nullable Object[] values = new Object[row.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = columns.containsKey(i) && !row.isNullAt(i) ? cells.next().text() : row.get(i);
      }
      redacted.add(RowFactory.create(values));
    }
    return redacted;
  }

  private static List<Field> fields(Row row, Map<Integer, String> columns) {
    return columns.entrySet().stream()
        .filter(column -> !row.isNullAt(column.getKey()))
        .sorted(Map.Entry.comparingByKey())
        .map(column -> new Field(column.getValue(), row.getString(column.getKey())))
        .toList();
  }

  private Redactor redactor() {
    Redactor known = redactor;
    if (known == null) {
      known = settings.shared();
      redactor = known;
    }
    return known;
  }
}
