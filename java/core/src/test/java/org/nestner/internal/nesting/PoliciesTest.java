package org.nestner.internal.nesting;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.nestner.Policy;

class PoliciesTest {
  private static final Span OUTER = new Span(0, 3, 0);
  private static final Span INNER = new Span(0, 1, 1);
  private static final Span OTHER = new Span(4, 5, 1);

  private final List<Candidate> candidates =
      Candidate.merge(
          List.of(
              history(Map.of(OUTER, new Finding(0.5f, 1), INNER, new Finding(0.25f, 2))),
              history(Map.of(INNER, new Finding(0.75f, 1), OTHER, new Finding(0.625f, 1)))));

  private static History history(Map<Span, Finding> found) {
    History history = new History();
    history.found().putAll(found);
    return history;
  }

  private List<Span> accepted(Policy policy) {
    double[] weights = new double[LinearSelector.featureCount(2)];
    weights[1] = 4; // The outside-in parent's confidence.
    Policies policies = new Policies(policy, 0.5, 0.75, new LinearSelector(2, weights, 0.6));
    return candidates.stream()
        .filter(c -> policies.accepts(policy, c))
        .map(Candidate::span)
        .toList();
  }

  @Test
  void eachPolicyKeepsWhatThePaperSays() {
    assertThat(accepted(Policy.OUTSIDE_IN)).containsExactly(OUTER, INNER);
    assertThat(accepted(Policy.INSIDE_OUT)).containsExactly(INNER, OTHER);
    assertThat(accepted(Policy.INTERSECTION)).containsExactly(INNER);
    assertThat(accepted(Policy.UNION)).containsExactly(OUTER, INNER, OTHER);
    assertThat(accepted(Policy.PROBABILITY)).containsExactly(OUTER, INNER);
    assertThat(accepted(Policy.LINEAR)).containsExactly(INNER);
  }

  @Test
  void featuresHaveTheOrderThatSavedWeightsRelyOn() {
    assertThat(LinearSelector.features(candidates.get(1), 2))
        .containsExactly(0.25, 0.5, 0, 1, 1, 0, 0.75, 0, 0, 1, 0, 0, 0.25, 0.75, 1);
  }

  @Test
  void scoreIsTheHigherConfidenceAndPassIsThePreferredTaggers() {
    assertThat(candidates.get(1).score()).isEqualTo(0.75f);
    assertThat(candidates.stream().map(c -> c.pass(Direction.OUTSIDE_IN))).containsExactly(1, 2, 1);
    assertThat(candidates.stream().map(c -> c.pass(Direction.INSIDE_OUT))).containsExactly(1, 1, 1);
  }

  @Test
  void parentIsTheShortestCoverAndTheLatestOnATie() {
    List<Span> spans =
        List.of(
            new Span(0, 9, 0),
            new Span(0, 4, 0),
            new Span(0, 4, 1),
            new Span(2, 6, 0),
            new Span(2, 4, 0),
            new Span(9, 10, 0));

    assertThat(Parents.of(spans)).containsExactly(Parents.NONE, 0, 1, 0, 3, Parents.NONE);
  }
}
