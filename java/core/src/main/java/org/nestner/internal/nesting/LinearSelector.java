package org.nestner.internal.nesting;

/**
 * The logistic regression of the {@code linear} policy.
 *
 * <p>Its features are, for each tagger in turn: the confidence, the parent's confidence, the label
 * one-hot and the parent's label one-hot, all zero where there is none. Then come the lower and the
 * higher confidence, and a constant 1.
 */
@SuppressWarnings("ArrayRecordComponent")
public record LinearSelector(int labels, double[] weights, double threshold) {
  public static int featureCount(int labels) {
    return 2 * perTagger(labels) + 3;
  }

  public static double[] features(Candidate candidate, int labels) {
    double[] features = new double[featureCount(labels)];
    int at = 0;
    for (Direction direction : Direction.values()) {
      Candidate.View view = candidate.view(direction);
      if (view != null) {
        features[at] = view.confidence();
        features[at + 1] = view.parentConfidence();
        features[at + 2 + candidate.span().label()] = 1;
        if (view.parentLabel() != Parents.NONE) {
          features[at + 2 + labels + view.parentLabel()] = 1;
        }
      }
      at += perTagger(labels);
    }
    features[at] =
        Math.min(
            candidate.confidence(Direction.OUTSIDE_IN), candidate.confidence(Direction.INSIDE_OUT));
    features[at + 1] = candidate.score();
    features[at + 2] = 1;
    return features;
  }

  /** The estimated probability that a candidate is right. */
  public double probability(Candidate candidate) {
    double[] features = features(candidate, labels);
    double logit = 0;
    for (int i = 0; i < features.length; i++) {
      logit += weights[i] * features[i];
    }
    return 1 / (1 + Math.exp(-logit));
  }

  private static int perTagger(int labels) {
    return 2 + 2 * labels;
  }
}
