package org.nestner.internal.network.gliner;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.nesting.Overflow;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.network.ScoredSpan;
import org.nestner.internal.network.Window;

/** GLiNER's greedy decoding: by falling score, a span is kept unless it clashes with a kept one. */
final class GlinerDecoder {
  private static final double USUAL_THRESHOLD = 0.5;
  private static final double FOR_RECALL = 0.3;

  /** A span of a text, with the rows of its first and last words among the scores. */
  private record Candidate(Span span, float logit, int first, int last) {}

  private final Scorer scorer;
  private final WindowPlan plan;
  private final List<Matrix> scoresOfGroups;
  private final Options options;

  GlinerDecoder(Scorer scorer, WindowPlan plan, List<Matrix> scoresOfGroups, Options options) {
    this.scorer = scorer;
    this.plan = plan;
    this.scoresOfGroups = scoresOfGroups;
    this.options = options;
    for (Matrix scores : scoresOfGroups) {
      for (float score : scores.values()) {
        Overflow.requireNumber(score);
      }
    }
  }

  /** The mentions of each text. */
  List<List<ScoredSpan>> mentions(int texts, Sequences windows) {
    List<List<Candidate>> candidates =
        Stream.<List<Candidate>>generate(ArrayList::new).limit(texts).toList();
    for (int index = 0; index < windows.count(); index++) {
      WindowPlan.Part part = plan.parts().get(index);
      collect(part.window(), windows.start(index), candidates.get(part.text()));
    }
    return candidates.stream().map(this::choose).toList();
  }

  private void collect(Window window, int firstRow, List<Candidate> into) {
    double threshold =
        options.minScore() > 0
            ? options.minScore()
            : options.policy().orElse(null) == Policy.UNION ? FOR_RECALL : USUAL_THRESHOLD;
    float limit = (float) Math.log(threshold / (1 - threshold));
    for (int group = 0, labels = 0; group < scoresOfGroups.size(); group++) {
      int firstLabel = labels;
      int shift = window.from() - firstRow;
      scorer.spansAbove(
          limit,
          scoresOfGroups.get(group),
          firstRow,
          firstRow + window.length(),
          (first, last, label, logit) -> {
            if (window.owns(new Span(first - firstRow, last + 1 - firstRow, 0))) {
              Span span = new Span(first + shift, last + 1 + shift, firstLabel + label);
              into.add(new Candidate(span, logit, first, last));
            }
          });
      labels += plan.groups().get(group).size();
    }
  }

  private List<ScoredSpan> choose(List<Candidate> candidates) {
    boolean isFlat = options.maxPasses().orElse(0) == 1;
    List<ScoredSpan> kept = new ArrayList<>();
    candidates.sort(Comparator.comparingDouble(candidate -> -candidate.logit()));
    for (Candidate next : candidates) {
      if (kept.stream().noneMatch(other -> clash(next.span(), other.span(), isFlat))) {
        kept.add(
            new ScoredSpan(
                next.span(),
                sigmoid(next.logit()),
                1,
                options.alternatives() > 0 ? labelProbabilities(next) : List.of()));
      }
    }
    return kept;
  }

  private List<Float> labelProbabilities(Candidate span) {
    List<Float> all = new ArrayList<>();
    for (int group = 0; group < scoresOfGroups.size(); group++) {
      for (int label = 0; label < plan.groups().get(group).size(); label++) {
        all.add(sigmoid(scorer.logit(scoresOfGroups.get(group), span.first(), span.last(), label)));
      }
    }
    return all;
  }

  private static boolean clash(Span a, Span b, boolean isFlat) {
    return a.overlaps(b) && (isFlat || !(a.strictlyCovers(b) || b.strictlyCovers(a)));
  }

  private static float sigmoid(float logit) {
    return (float) (1 / (1 + Math.exp(-logit)));
  }
}
