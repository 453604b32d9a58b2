package org.nestner.internal.nesting;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.nestner.Mention;

/** A mention as callers get it. */
public record FoundMention(
    int start,
    int end,
    String label,
    String text,
    float score,
    int pass,
    Optional<String> rule,
    Optional<Mention> parent)
    implements Mention {
  /**
   * Copies of some mentions, ordered and with their parents among them. Equal ranges keep their
   * order.
   */
  public static List<Mention> linked(List<? extends Mention> mentions) {
    List<Mention> ordered = new ArrayList<>(mentions);
    ordered.sort(
        Comparator.comparingInt(Mention::start).thenComparingInt(mention -> -mention.end()));
    int[] parents =
        Parents.of(ordered.stream().map(each -> new Span(each.start(), each.end(), 0)).toList());
    for (int i = 0; i < parents.length; i++) {
      Mention each = ordered.get(i);
      Optional<Mention> parent =
          parents[i] == Parents.NONE ? Optional.empty() : Optional.of(ordered.get(parents[i]));
      ordered.set(
          i,
          new FoundMention(
              each.start(),
              each.end(),
              each.label(),
              each.text(),
              each.score(),
              each.pass(),
              each.rule(),
              parent));
    }
    return Collections.unmodifiableList(ordered);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%s [%d, %d) \"%s\" %.2f", label, start, end, text, score);
  }
}
