package org.nestner.internal.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.nestner.Mention;
import org.nestner.internal.nesting.Parents;
import org.nestner.internal.nesting.Span;

/** Gives mentions their final form: with entities and parents, at the caller's offsets. */
public final class Linking {
  private Linking() {}

  /** The mentions must be ordered by start, then longest first. */
  public static List<Mention> link(
      List<Mention> mentions, int[] entities, IntUnaryOperator offsets) {
    List<Span> spans = new ArrayList<>(mentions.size());
    mentions.forEach(mention -> spans.add(new Span(mention.start(), mention.end(), 0)));
    int[] parents = Parents.of(spans);
    List<Mention> linked = new ArrayList<>(parents.length);
    for (int i = 0; i < parents.length; i++) {
      Mention mention = mentions.get(i);
      linked.add(
          new Mention(
              offsets.applyAsInt(mention.start()),
              offsets.applyAsInt(mention.end()),
              mention.label(),
              mention.text(),
              mention.score(),
              mention.pass(),
              mention.source(),
              mention.rule(),
              entities[i],
              mention.alternatives(),
              parents[i] == Parents.NONE ? Optional.empty() : Optional.of(linked.get(parents[i]))));
    }
    return Collections.unmodifiableList(linked);
  }
}
