package org.nestner.train.internal.recipe;

import org.nestner.internal.json.JsonObject;

/**
 * How weights are updated.
 *
 * @param patience epochs without a better dev result before the schedule acts
 * @param batch samples a step
 * @param clip the largest gradient norm
 * @param average the decay of the moving average of the weights; 0 for none
 * @param warmUpShare the warm-up as a share of all steps; the longer of the two warm-ups counts
 * @param fewestEpochs no earlier epoch is kept, whatever its dev result
 */
public record OptimizerRecipe(
    Type type,
    double rate,
    Schedule schedule,
    int warmUpSteps,
    double minRate,
    int patience,
    int batch,
    double clip,
    double average,
    double warmUpShare,
    int fewestEpochs) {

  /** The update rule. */
  public enum Type {
    ADAM,
    SGD
  }

  /** How the rate falls, and when training ends early. */
  public enum Schedule {
    /** Down to zero at the last step; stops early when dev F1 no longer rises. */
    LINEAR,
    /** Halved whenever the dev loss no longer falls; stops below {@code minRate}. */
    HALVING
  }

  static OptimizerRecipe read(JsonObject json) {
    return new OptimizerRecipe(
        json.choice("type", Type.class),
        json.number("rate", 1e-9, 100),
        json.choice("schedule", Schedule.class),
        json.integer("warmUpSteps", 0, Integer.MAX_VALUE),
        json.number("minRate", 0, 100),
        json.integer("patience", 1, Integer.MAX_VALUE),
        json.integer("batch", 1, 100_000),
        json.number("clip", 1e-9, 1e9),
        json.number("average", 0, 0.999999),
        json.has("warmUpShare") ? json.number("warmUpShare", 0, 1) : 0,
        json.has("fewestEpochs") ? json.integer("fewestEpochs", 1, Integer.MAX_VALUE) : 1);
  }
}
