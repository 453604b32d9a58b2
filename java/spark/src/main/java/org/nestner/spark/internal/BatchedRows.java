package org.nestner.spark.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.Limits;

/** A partition's rows with their mentions added, recognized a bounded batch at a time. */
public final class BatchedRows implements Iterator<Row> {
  private static final int BATCH_ROWS = 256;
  private static final int BATCH_CHARACTERS = 200_000;

  private final Iterator<Row> source;
  private final int column;
  private final Task task;
  private final Queue<Row> ready = new ArrayDeque<>();

  public BatchedRows(Iterator<Row> source, int column, Task task) {
    this.source = source;
    this.column = column;
    this.task = task;
  }

  @Override
  public boolean hasNext() {
    return !ready.isEmpty() || source.hasNext();
  }

  @Override
  public Row next() {
    if (ready.isEmpty()) {
      runBatch();
    }
    return ready.remove();
  }

  private void runBatch() {
    List<Row> rows = new ArrayList<>();
    List<Object> cells = new ArrayList<>();
    long characters = 0;
    while (source.hasNext() && rows.size() < BATCH_ROWS && characters < BATCH_CHARACTERS) {
      Row row = source.next();
      rows.add(row);
      if (!row.isNullAt(column)) {
        Object cell = row.get(column);
        cells.add(cell);
        characters += cell instanceof String text ? text.length() : Limits.length(Task.words(cell));
      }
    }
    Iterator<Row @Nullable []> mentions = task.mentionsOfAll(cells).iterator();
    for (Row row : rows) {
      @Nullable Object[] values = new Object[row.size() + 1];
      for (int i = 0; i < row.size(); i++) {
        values[i] = row.get(i);
      }
      values[row.size()] = row.isNullAt(column) ? null : mentions.next();
      ready.add(RowFactory.create(values));
    }
  }
}
