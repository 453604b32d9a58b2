package org.nestner.corpus.internal.read;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Document;

/**
 * Label Studio's short exports have a record for each answer. This gives each task once, by its
 * ground truth or else its latest answer. Other documents pass straight through.
 */
final class LatestAnswers implements Parser {
  /** Tasks wait for further answers until those after them hold this many characters. */
  private static final long WINDOW = LineReader.LONGEST_LINE / 8;

  private static final Comparator<Document> RANK =
      Comparator.<Document, Boolean>comparing(
              answer -> field(answer, "ground_truth").equalsIgnoreCase("true"))
          .thenComparing(answer -> field(answer, "updated_at"));

  /** Exports of several projects repeat ids. */
  private record Task(String id, int textHash) {}

  private final Parser records;
  private final Context context;
  private final Map<Task, Document> waiting = new LinkedHashMap<>();
  private final Set<Task> seen = new HashSet<>();
  private long characters;
  private @Nullable Document other;
  private boolean isAtEnd;

  LatestAnswers(Parser records, Context context) {
    this.records = records;
    this.context = context;
  }

  @Override
  public @Nullable Document next() throws IOException {
    while (!isAtEnd && other == null && characters <= WINDOW) {
      Document read = records.next();
      isAtEnd = read == null;
      if (read != null && read.id().isPresent() && !field(read, "annotation_id").isEmpty()) {
        add(new Task(read.id().get(), read.text().hashCode()), read);
      } else {
        other = read;
      }
    }
    Iterator<Document> oldest = waiting.values().iterator();
    Document next = oldest.hasNext() ? oldest.next() : other;
    if (waiting.isEmpty()) {
      other = null;
    } else {
      characters -= requireNonNull(next).size();
      oldest.remove();
    }
    return next;
  }

  private void add(Task task, Document answer) {
    Document earlier = waiting.get(task);
    if (!seen.add(task) && earlier == null) {
      throw new BadRecord(
          answer.origin(), "the task has another answer far above. Sort the export by id");
    }
    if (earlier != null) {
      context.warn(LabelStudio.SEVERAL_ANSWERS, answer.origin());
    }
    if (earlier == null || RANK.compare(answer, earlier) >= 0) {
      characters += answer.size() - (earlier == null ? 0 : earlier.size());
      waiting.put(task, answer);
    }
  }

  private static String field(Document document, String name) {
    return document.fields().stream()
        .filter(field -> field.name().equals(name))
        .map(Document.Field::value)
        .findFirst()
        .orElse("");
  }
}
