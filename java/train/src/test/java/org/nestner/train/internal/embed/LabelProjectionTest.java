package org.nestner.train.internal.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.internal.nesting.Span;
import org.nestner.testing.Trial;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;

class LabelProjectionTest {
  private static final int WIDTH = 12;

  private final SplittableRandom random = new SplittableRandom(Trial.SEED);
  private final Map<String, float[]> vectors = new HashMap<>();
  private final List<Example> examples = new ArrayList<>();

  /** Only the last column tells names from other words, and it varies least of all. */
  private float[] vector(boolean isName) {
    float[] vector = new float[WIDTH];
    for (int i = 0; i < WIDTH - 1; i++) {
      vector[i] = (float) random.nextGaussian();
    }
    vector[WIDTH - 1] = isName ? 0.2f : -0.2f;
    return vector;
  }

  private LabelProjection fit(int words, boolean withNames, int columns) {
    for (int i = 0; i < words; i++) {
      boolean isName = withNames && i % 2 == 0;
      vectors.put("w" + i, vector(isName));
      examples.add(
          new Example(
              List.of("w" + i), new TreeSet<>(isName ? List.of(new Span(0, 1, 0)) : List.of())));
    }
    return LabelProjection.fit(
        vectors, new TrainingData(List.of("PER"), examples, examples), columns);
  }

  @Test
  void firstColumnSeparatesUnseenNamesFromOtherWords() {
    LabelProjection projection = fit(1000, true, 2);

    DoubleSummaryStatistics names = new DoubleSummaryStatistics();
    DoubleSummaryStatistics others = new DoubleSummaryStatistics();
    for (int i = 0; i < 100; i++) {
      names.accept(projection.apply(vector(true))[0]);
      others.accept(projection.apply(vector(false))[0]);
    }
    assertThat(Math.max(names.getMin() - others.getMax(), others.getMin() - names.getMax()))
        .isGreaterThan(1);
  }

  /** Each word occurs once, so a name weighs five times as much as another word. */
  @Test
  void columnsAreUncorrelatedWithVarianceOne() {
    LabelProjection projection = fit(200, true, 4);

    for (int first = 0; first < 4; first++) {
      for (int second = 0; second < 4; second++) {
        double covariance = 0;
        for (Example example : examples) {
          float[] cut = projection.apply(vectors.get(example.words().get(0)));
          covariance += cut[first] * cut[second] * (example.mentions().isEmpty() ? 1 : 5) / 600.0;
        }
        assertThat(covariance).isCloseTo(first == second ? 1 : 0, within(1e-4));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1,true,1", "3,true,12", "50,false,3"})
  void tooLittleDataOrAZeroVectorGivesFiniteValues(int words, boolean withNames, int columns) {
    LabelProjection projection = fit(words, withNames, columns);

    for (float[] vector : List.of(vector(true), new float[WIDTH])) {
      for (float value : projection.apply(vector)) {
        assertThat(value).isFinite();
      }
    }
  }
}
