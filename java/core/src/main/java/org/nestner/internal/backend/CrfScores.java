package org.nestner.internal.backend;

/**
 * The scores of a linear-chain CRF. Negative infinity forbids a move, a first tag or a last tag; at
 * least one path of every length must remain. All zeros make it a softmax.
 *
 * @param transitions indexed {@code [from, to]}
 * @param groups for each tag, its label; marginals are summed over the tags of one label
 */
@SuppressWarnings("ArrayRecordComponent")
public record CrfScores(Matrix transitions, float[] start, float[] end, int[] groups) {
  public CrfScores {
    int tags = transitions.rows();
    Shapes.requireEqual("transition columns", transitions.columns(), tags);
    Shapes.requireEqual("start scores", start.length, tags);
    Shapes.requireEqual("end scores", end.length, tags);
    Shapes.requireEqual("tag groups", groups.length, tags);
  }

  public int tags() {
    return start.length;
  }
}
