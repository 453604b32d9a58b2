package org.nestner.internal.engine;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.internal.nesting.Candidate;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.Policies;

/**
 * Which candidates one call keeps.
 *
 * @param leading the tagger whose pass numbers are reported
 */
record Selection(Predicate<Candidate> accepts, Direction leading) {
  static Selection of(@Nullable Policies policies, Options options) {
    // Scores are floats, so a score passed back as the limit must keep its own mention.
    float minScore = (float) options.minScore();
    if (policies == null) {
      if (options.policy().isPresent()) {
        throw new IllegalArgumentException(
            "This model has one tagger, so there is no policy to choose.");
      }
      return new Selection(candidate -> candidate.score() >= minScore, Direction.OUTSIDE_IN);
    }
    Policy policy = options.policy().orElse(policies.preferred());
    return new Selection(
        candidate -> candidate.score() >= minScore && policies.accepts(policy, candidate),
        policy == Policy.INSIDE_OUT ? Direction.INSIDE_OUT : Direction.OUTSIDE_IN);
  }
}
