package org.nestner.train.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.nestner.train.internal.recipe.OptimizerRecipe;

class ProgressTest {
  private static final int STEPS = 100;

  private static Progress start(OptimizerRecipe.Schedule schedule, int warmUp) {
    return new Progress(
        new OptimizerRecipe(
            OptimizerRecipe.Type.SGD, 0.1, schedule, warmUp, 0.03, 2, 32, 5, 0, 0, 1),
        STEPS,
        10);
  }

  private static boolean epoch(Progress progress, double f1, double loss) {
    IntStream.range(0, STEPS).forEach(step -> progress.endStep(1));
    return progress.endEpoch(f1, () -> loss);
  }

  @Test
  void linearScheduleWarmsUpDecaysAndStopsWhenDevF1StopsRising() {
    Progress progress = start(OptimizerRecipe.Schedule.LINEAR, 50);
    assertThat(progress.rate()).isCloseTo(0.002, within(1e-12));

    assertThat(epoch(progress, 0.7, 0)).isTrue();
    assertThat(progress.rate()).isCloseTo(0.09, within(1e-12));
    assertThat(epoch(progress, 0.6, 0)).isFalse();
    assertThat(progress.isFinished()).isFalse();
    assertThat(epoch(progress, 0.65, 0)).isFalse();

    assertThat(progress.isFinished()).isTrue();
    assertThat(progress.bestEpoch()).isOne();
  }

  @Test
  void halvingScheduleFollowsTheDevLossDownToItsLowestRate() {
    Progress progress = start(OptimizerRecipe.Schedule.HALVING, 0);
    List<Double> rates = new ArrayList<>();
    for (double loss = 1; !progress.isFinished(); loss++) {
      rates.add(progress.rate());
      epoch(progress, loss, loss);
    }

    assertThat(rates).containsExactly(0.1, 0.1, 0.1, 0.05, 0.05);
    assertThat(progress.bestEpoch()).isOne();
  }
}
