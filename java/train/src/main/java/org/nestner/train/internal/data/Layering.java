package org.nestner.train.internal.data;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.Span;

/** Splits nested mentions into flat layers, each mention in the earliest layer that it can take. */
public final class Layering {
  private static final Comparator<Span> OUTER_FIRST =
      Comparator.<Span>comparingInt(span -> -span.length())
          .thenComparing(Comparator.naturalOrder());

  private Layering() {}

  /** The layers in the order that a tagger finds them; one empty layer if there is no mention. */
  public static List<List<Span>> of(Collection<Span> mentions, Direction direction) {
    List<Span> ordered = new ArrayList<>(mentions);
    ordered.sort(direction == Direction.OUTSIDE_IN ? OUTER_FIRST : OUTER_FIRST.reversed());
    List<List<Span>> layers = new ArrayList<>();
    layers.add(new ArrayList<>());
    for (Span span : ordered) {
      int level = layers.size();
      while (level > 0 && layers.get(level - 1).stream().noneMatch(span::overlaps)) {
        level--;
      }
      if (level == layers.size()) {
        layers.add(new ArrayList<>());
      }
      layers.get(level).add(span);
    }
    return layers;
  }
}
