package org.nestner.internal.pipeline;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.nestner.Mention;
import org.nestner.Options;

/** The labels that a recognizer can give, and the choice that a call makes among its mentions. */
public final class Labels {
  private final List<String> all;
  private final boolean takesAny;

  public Labels(Stream<List<String>> ofEachSource, boolean takesAny) {
    this.takesAny = takesAny;
    all = ofEachSource.flatMap(List::stream).distinct().sorted().toList();
  }

  /** In alphabetical order. */
  public List<String> all() {
    return all;
  }

  /** Refuses an unknown label, which would otherwise look like a text without such mentions. */
  public Predicate<Mention> filter(Options options) {
    Set<String> chosen = new HashSet<>(options.labels());
    for (String asked : options.labels()) {
      List<String> meant = all.stream().filter(asked::equalsIgnoreCase).toList();
      if (meant.isEmpty() && !takesAny) {
        throw new IllegalArgumentException(
            "Nothing here gives the label \"%s\". The labels are %s."
                .formatted(asked, String.join(", ", all)));
      }
      chosen.addAll(meant);
    }
    // Scores are floats, so a score passed back as the limit must keep its own mention.
    float minScore = (float) options.minScore();
    return mention ->
        mention.score() >= minScore && (chosen.isEmpty() || chosen.contains(mention.label()));
  }
}
