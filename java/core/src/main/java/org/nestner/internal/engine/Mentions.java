package org.nestner.internal.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.nestner.Mention;
import org.nestner.internal.nesting.FoundMention;
import org.nestner.internal.nesting.Parents;
import org.nestner.internal.nesting.Span;

/** Puts one input's mentions in their final form: merged, ordered and linked to their parents. */
final class Mentions {
  private Mentions() {}

  /** Gives the text between two offsets of an input. */
  interface Excerpts {
    String between(int start, int end);
  }

  static List<Mention> of(
      List<Reading> readings, int selection, List<String> labels, Excerpts excerpts) {
    // Widening to the caller's words can make two mentions equal.
    SortedMap<Span, Reading.Kept> merged = new TreeMap<>();
    for (Reading reading : readings) {
      for (Reading.Kept kept : reading.kept(selection)) {
        merged.merge(kept.span(), kept, (a, b) -> b.score() > a.score() ? b : a);
      }
    }
    int[] parents = Parents.of(new ArrayList<>(merged.keySet()));
    List<Mention> mentions = new ArrayList<>(parents.length);
    for (Reading.Kept kept : merged.values()) {
      Span span = kept.span();
      int parent = parents[mentions.size()];
      mentions.add(
          new FoundMention(
              span.start(),
              span.end(),
              labels.get(span.label()),
              excerpts.between(span.start(), span.end()),
              kept.score(),
              kept.pass(),
              Optional.empty(),
              parent == Parents.NONE ? Optional.empty() : Optional.of(mentions.get(parent))));
    }
    return Collections.unmodifiableList(mentions);
  }
}
