package org.nestner.train.internal.data;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.Span;

/** Says what there is to learn from, while it is still cheap to add more. */
public final class DataReport {
  private static final int FEWEST_TO_LEARN = 10;

  private DataReport() {}

  public static boolean isLearnable(TrainingData data, String label) {
    int index = data.labels().indexOf(label);
    return data.train().stream()
            .flatMap(example -> example.mentions().stream())
            .filter(mention -> mention.label() == index)
            .count()
        >= FEWEST_TO_LEARN;
  }

  public static List<String> of(TrainingData data) {
    int[] counts = new int[data.labels().size()];
    int nested = 0;
    int depth = 0;
    for (Example example : data.train()) {
      for (Span mention : example.mentions()) {
        counts[mention.label()]++;
        nested +=
            example.mentions().headSet(mention).stream().anyMatch(outer -> outer.covers(mention))
                ? 1
                : 0;
      }
      depth = Math.max(depth, Layering.of(example.mentions(), Direction.OUTSIDE_IN).size());
    }
    List<String> lines = new ArrayList<>();
    lines.add(
        "Learning from %s sentences with %s mentions, of which %s are nested, at most %s deep."
            .formatted(data.train().size(), IntStream.of(counts).sum(), nested, depth));
    lines.add("Mentions by label: " + list(data.labels(), counts, Integer.MAX_VALUE) + ".");
    String rare = list(data.labels(), counts, FEWEST_TO_LEARN);
    if (!rare.isEmpty()) {
      lines.add(
          "nestner: warning: labels with fewer than %s mentions, which are too rare to learn: %s. Add examples, or find them with --rules."
              .formatted(FEWEST_TO_LEARN, rare));
    }
    return lines;
  }

  private static String list(List<String> labels, int[] counts, int below) {
    return IntStream.range(0, counts.length)
        .filter(label -> counts[label] < below)
        .boxed()
        .sorted(Comparator.comparingInt(label -> -counts[label]))
        .map(label -> labels.get(label).replaceAll("\\p{Cc}", " ") + " " + counts[label])
        .collect(Collectors.joining(", "));
  }
}
