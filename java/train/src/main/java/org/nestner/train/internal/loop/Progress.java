package org.nestner.train.internal.loop;

import java.util.function.DoubleSupplier;
import org.nestner.train.internal.recipe.OptimizerRecipe;

/** Where a tagger's training stands, and what its schedule makes of that. */
final class Progress {
  /** A small corpus has epochs of a few steps, whose dev scores are too noisy to stop on. */
  private static final int FEWEST_STALE_STEPS = 200;

  private final OptimizerRecipe recipe;
  private final long stepsPerEpoch;
  private final long plannedSteps;

  private long step;
  private double epochLoss;
  private double bestMerit = Double.NEGATIVE_INFINITY;
  private double bestF1;
  private int bestEpoch;
  private int staleEpochs;
  private int halvings;

  Progress(OptimizerRecipe recipe, int stepsPerEpoch, int epochs) {
    this.recipe = recipe;
    this.stepsPerEpoch = stepsPerEpoch;
    this.plannedSteps = (long) stepsPerEpoch * epochs;
  }

  long step() {
    return step;
  }

  long plannedSteps() {
    return plannedSteps;
  }

  int finishedEpochs() {
    return (int) (step / stepsPerEpoch);
  }

  int stepInEpoch() {
    return (int) (step % stepsPerEpoch);
  }

  int bestEpoch() {
    return bestEpoch;
  }

  double bestF1() {
    return bestF1;
  }

  double meanEpochLoss() {
    return epochLoss / (double) stepsPerEpoch;
  }

  boolean usesDevLoss() {
    return recipe.schedule() == OptimizerRecipe.Schedule.HALVING;
  }

  /** The rate of the next step. */
  double rate() {
    double warmUpSteps =
        Math.max(recipe.warmUpSteps(), recipe.warmUpShare() * (double) plannedSteps);
    double warmUp = Math.min(1, (step + 1.0) / Math.max(1, warmUpSteps));
    double decay =
        usesDevLoss() ? Math.pow(0.5, halvings) : 1 - (double) step / (double) plannedSteps;
    return recipe.rate() * warmUp * decay;
  }

  /** How far the moving average follows the weights; at first closely, to forget their start. */
  double averagingShare() {
    return Math.min(1, Math.max(1 - recipe.average(), 9.0 / (double) (10 + step)));
  }

  void endStep(double loss) {
    epochLoss = (stepInEpoch() == 0 ? 0 : epochLoss) + loss;
    step++;
  }

  /** Records an epoch's dev results, and says whether they are the best yet. */
  boolean endEpoch(double f1, DoubleSupplier devLoss) {
    double merit = usesDevLoss() ? -devLoss.getAsDouble() : f1;
    if (merit >= bestMerit || finishedEpochs() <= recipe.fewestEpochs()) {
      bestMerit = merit;
      bestF1 = f1;
      bestEpoch = finishedEpochs();
      staleEpochs = 0;
      return true;
    }
    staleEpochs++;
    if (usesDevLoss() && staleEpochs >= recipe.patience()) {
      halvings++;
      staleEpochs = 0;
    }
    return false;
  }

  boolean stoppedEarly() {
    return usesDevLoss()
        ? recipe.rate() * Math.pow(0.5, halvings) < recipe.minRate() && halvings > 0
        : staleEpochs >= recipe.patience() && staleEpochs * stepsPerEpoch >= FEWEST_STALE_STEPS;
  }

  boolean isFinished() {
    return step >= plannedSteps || stoppedEarly();
  }

  double[] save() {
    return new double[] {
      (double) step, epochLoss, bestMerit, bestF1, bestEpoch, staleEpochs, halvings
    };
  }

  void restore(double[] saved) {
    step = (long) saved[0];
    epochLoss = saved[1];
    bestMerit = saved[2];
    bestF1 = saved[3];
    bestEpoch = (int) saved[4];
    staleEpochs = (int) saved[5];
    halvings = (int) saved[6];
  }
}
