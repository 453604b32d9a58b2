package org.nestner.spark.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Row;

/** A partition's rows, changed a bounded batch at a time. */
final class BatchedRows implements Iterator<Row> {
  private static final int BATCH_ROWS = 256;
  private static final int BATCH_CHARACTERS = 200_000;

  private final Iterator<Row> source;
  private final ToLongFunction<Row> length;
  private final UnaryOperator<List<Row>> change;
  private final Queue<Row> ready = new ArrayDeque<>();

  BatchedRows(Iterator<Row> source, ToLongFunction<Row> length, UnaryOperator<List<Row>> change) {
    this.source = source;
    this.length = length;
    this.change = change;
  }

  @Override
  public boolean hasNext() {
    return !ready.isEmpty() || source.hasNext();
  }

  @Override
  public Row next() {
    if (ready.isEmpty()) {
      List<Row> rows = new ArrayList<>();
      long characters = 0;
      while (source.hasNext() && rows.size() < BATCH_ROWS && characters < BATCH_CHARACTERS) {
        Row row = source.next();
        rows.add(row);
        characters += length.applyAsLong(row);
      }
      ready.addAll(change.apply(rows));
    }
    return ready.remove();
  }
}
