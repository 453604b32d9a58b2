package org.nestner.spark.internal;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.OffsetUnit;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Recognizer;
import org.nestner.SentenceSplitting;
import org.nestner.UnreadableInputException;
import org.nestner.internal.Limits;

/** The settings that travel to an executor, and the work that it does with them. */
public final class Task implements Serializable {
  private static final long serialVersionUID = 1L;

  /** What {@link Options} holds, in a form that can travel. */
  public record Call(
      @Nullable Policy policy,
      @Nullable Integer maxPasses,
      double minScore,
      SentenceSplitting sentences,
      boolean verbatim,
      List<String> labels,
      boolean keepsInvalid)
      implements Serializable {
    public Options options() {
      Options options =
          Options.defaults()
              .minScore(minScore)
              .sentences(sentences)
              .verbatim(verbatim)
              .offsets(OffsetUnit.CODE_POINTS);
      options = policy == null ? options : options.policy(policy);
      options = labels.isEmpty() ? options : options.labels(labels);
      return maxPasses == null ? options : options.maxPasses(maxPasses);
    }
  }

  private final RecognizerSettings settings;
  private final Call call;

  // Looked up once for each of Spark's tasks, since that looks at the model's files.
  private transient volatile @Nullable Recognizer recognizer;

  public Task(RecognizerSettings settings, Call call) {
    this.settings = settings;
    this.call = call;
  }

  /** The mentions of one cell. */
  public Row @Nullable [] mentions(@Nullable Object cell) {
    return cell == null ? null : mentionsOfAll(List.of(cell)).get(0);
  }

  /** A partition's rows with the mentions of a column added. */
  public Iterator<Row> addMentions(Iterator<Row> rows, int column) {
    return new BatchedRows(
        rows,
        row -> row.isNullAt(column) ? 0 : length(row.get(column)),
        batch -> withMentions(batch, column));
  }

  private List<Row> withMentions(List<Row> rows, int column) {
    List<Object> cells =
        rows.stream().filter(row -> !row.isNullAt(column)).map(row -> row.get(column)).toList();
    Iterator<Row @Nullable []> mentions = mentionsOfAll(cells).iterator();
    List<Row> longer = new ArrayList<>();
    for (Row row : rows) {
      @Nullable Object[] values = new Object[row.size() + 1];
      for (int i = 0; i < row.size(); i++) {
        values[i] = row.get(i);
      }
      values[row.size()] = row.isNullAt(column) ? null : mentions.next();
      longer.add(RowFactory.create(values));
    }
    return longer;
  }

  private static long length(Object cell) {
    return cell instanceof String text ? text.length() : Limits.length(words(cell));
  }

  /** The mentions of cells of one column, none of them null. One that is kept unread gives null. */
  private List<Row @Nullable []> mentionsOfAll(List<Object> cells) {
    Recognizer ner = recognizer;
    if (ner == null) {
      ner = settings.shared();
      recognizer = ner;
    }
    List<Row @Nullable []> rows = new ArrayList<>();
    try {
      List<List<Mention>> found =
          cells.stream().allMatch(String.class::isInstance)
              ? ner.recognizeAll(cells.stream().map(String.class::cast).toList(), call.options())
              : ner.recognizeAllWords(cells.stream().map(Task::words).toList(), call.options());
      found.forEach(mentions -> rows.add(MentionRows.of(mentions)));
    } catch (UnreadableInputException e) {
      if (!call.keepsInvalid()) {
        throw new IllegalArgumentException(
            "Cannot read a cell: "
                + e.problem()
                + ". With handleInvalid set to \"keep\", such a cell gives null.",
            e);
      }
      if (cells.size() == 1) {
        rows.add(null);
      } else {
        rows.addAll(mentionsOfAll(cells.subList(0, cells.size() / 2)));
        rows.addAll(mentionsOfAll(cells.subList(cells.size() / 2, cells.size())));
      }
    }
    return rows;
  }

  /** A null word is read as an empty one, so that the others keep their indices. */
  private static List<String> words(Object cell) {
    if (!(cell instanceof scala.collection.Seq<?> sequence)) {
      throw notText(cell);
    }
    List<String> words = new ArrayList<>();
    for (scala.collection.Iterator<?> items = sequence.iterator(); items.hasNext(); ) {
      Object word = items.next();
      if (word != null && !(word instanceof String)) {
        throw notText(word);
      }
      words.add(word == null ? "" : (String) word);
    }
    return words;
  }

  private static IllegalArgumentException notText(Object value) {
    return new IllegalArgumentException(
        "Mentions are found in a string or an array of strings, not in "
            + value.getClass().getSimpleName());
  }
}
