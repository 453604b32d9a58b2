package org.nestner.train.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.nestner.Policy;
import org.nestner.internal.nesting.Candidate;
import org.nestner.internal.nesting.Parents;
import org.nestner.internal.nesting.Policies;
import org.nestner.internal.nesting.Span;

class PolicyFittingTest {
  @Test
  void fittedPoliciesSeparateRightFromWrong() {
    List<GradedCandidates.Item> items = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      Candidate.View view = new Candidate.View(i / 100f + 0.005f, 1, Parents.NONE, 0);
      items.add(
          new GradedCandidates.Item(new Candidate(new Span(0, 1, 0), view, null), i >= 30, false));
      items.add(
          new GradedCandidates.Item(new Candidate(new Span(0, 1, 0), null, view), i >= 80, false));
    }
    GradedCandidates graded = new GradedCandidates(items, 90, 0);

    Policies policies = PolicyFitting.fit(graded, graded, 1, Policy.LINEAR, true);

    assertThat(List.of(policies.outsideInThreshold(), policies.insideOutThreshold()))
        .containsExactly(0.3, 0.8);
    assertThat(graded.score(c -> policies.accepts(Policy.LINEAR, c)).f1()).isGreaterThan(0.95);
  }

  @Test
  void regressionReachesThePenalisedOptimum() {
    LogisticRegression regression = new LogisticRegression(1);
    IntStream.range(0, 10).forEach(i -> regression.add(new double[] {1}, i < 9));

    double weight = regression.fit()[0];

    // The gradient there is zero.
    assertThat(10 / (1 + Math.exp(-weight)) - 9 + weight).isCloseTo(0, within(1e-8));
  }
}
