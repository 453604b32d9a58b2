package org.nestner.internal.nesting;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A mention that at least one tagger found, with what a policy may know about it.
 *
 * @param outsideIn the first tagger's view, or null if it did not find the mention
 * @param insideOut the second tagger's view, or null
 */
public record Candidate(Span span, @Nullable View outsideIn, @Nullable View insideOut) {
  /**
   * One tagger's view of a mention.
   *
   * @param parentLabel the label of its parent among that tagger's mentions, or {@link
   *     Parents#NONE}
   */
  public record View(float confidence, int pass, int parentLabel, float parentConfidence) {}

  /** The mentions of a model's one or two taggers for one sentence, in natural order. */
  public static List<Candidate> merge(List<History> taggers) {
    Map<Span, View> outer = views(taggers.get(0));
    Map<Span, View> inner = taggers.size() > 1 ? views(taggers.get(1)) : Map.of();
    Set<Span> spans = new TreeSet<>(outer.keySet());
    spans.addAll(inner.keySet());
    List<Candidate> candidates = new ArrayList<>(spans.size());
    for (Span span : spans) {
      candidates.add(new Candidate(span, outer.get(span), inner.get(span)));
    }
    return candidates;
  }

  public @Nullable View view(Direction direction) {
    return direction == Direction.OUTSIDE_IN ? outsideIn : insideOut;
  }

  /** One tagger's confidence, or 0 if it did not find the mention. */
  public float confidence(Direction direction) {
    View view = view(direction);
    return view == null ? 0 : view.confidence();
  }

  /** The higher of the two confidences. */
  public float score() {
    return Math.max(confidence(Direction.OUTSIDE_IN), confidence(Direction.INSIDE_OUT));
  }

  /** The pass of the preferred tagger, or of the other if only that one found the mention. */
  public int pass(Direction preferred) {
    View view = view(preferred);
    return (view != null ? view : requireNonNull(outsideIn != null ? outsideIn : insideOut)).pass();
  }

  private static Map<Span, View> views(History history) {
    List<Span> spans = new ArrayList<>(history.found().keySet());
    List<Finding> findings = new ArrayList<>(history.found().values());
    int[] parents = Parents.of(spans);
    Map<Span, View> views = new HashMap<>();
    for (int i = 0; i < parents.length; i++) {
      boolean top = parents[i] == Parents.NONE;
      views.put(
          spans.get(i),
          new View(
              findings.get(i).confidence(),
              findings.get(i).pass(),
              top ? Parents.NONE : spans.get(parents[i]).label(),
              top ? 0 : findings.get(parents[i]).confidence()));
    }
    return views;
  }
}
