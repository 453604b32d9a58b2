package org.nestner.train.internal.embed;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.nestner.internal.network.WordBatch;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

class TrainableWordsTest {
  private static final List<String> WORDS =
      List.of("london", "monday", "paris", "tuesday", "walked");

  @Test
  void tableStartsFromThatOfEnglishWhenItsVectorsAreNotInstalled() {
    Torch.load();
    List<Example> examples = List.of(new Example(WORDS, new TreeSet<>()));
    TrainableEmbedder table =
        new TrainableWords.Settings(4, 0, "absent", false, Path.of(""))
            .build(new TrainingData(List.of("a"), examples, examples), "", line -> {});
    Parameters parameters = new Parameters();
    table.initialise(parameters, new SplittableRandom(1));

    float[] rows = Torch.values(table.embed(parameters, WordBatch.of(List.of(WORDS)), Noise.NONE));

    assertThat(distance(rows, "london", "paris")).isLessThan(distance(rows, "london", "monday"));
    assertThat(distance(rows, "monday", "tuesday"))
        .isLessThan(distance(rows, "monday", "walked") / 2);
  }

  private static double distance(float[] rows, String first, String second) {
    return IntStream.range(0, 4)
        .mapToDouble(
            i ->
                Math.pow(
                    rows[4 * WORDS.indexOf(first) + i] - rows[4 * WORDS.indexOf(second) + i], 2))
        .sum();
  }
}
