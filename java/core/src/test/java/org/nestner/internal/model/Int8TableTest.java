package org.nestner.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.Precision;
import org.nestner.internal.nesting.Scheme;
import org.nestner.testing.RandomModel;

class Int8TableTest {
  @TempDir Path folder;

  @Test
  void rowsHaveTheBitsOfTheWholeMatrix() {
    Path model =
        new RandomModel(Scheme.BIO, 9, 1, Precision.INT8, 1)
            .writeCompactTo(folder.resolve("model"));
    try (ModelFolder files = ModelFolder.open(model)) {
      float[] whole = files.weights().matrix("embedders.0.weight", 10, 7).values();
      Int8Table table = files.weights().int8Table("embedders.0.weight", 10, 7).orElseThrow();

      assertThat(table.rows(IntStream.range(0, 10).toArray()).values()).isEqualTo(whole);
      assertThat(table.rows(new int[] {9}).values()).isEqualTo(Arrays.copyOfRange(whole, 63, 70));
    }
  }

  @Test
  void tableInAnotherPrecisionIsNoInt8Table() {
    try (ModelFolder files =
        ModelFolder.open(RandomModel.small().writeCompactTo(folder.resolve("model")))) {
      assertThat(files.weights().int8Table("embedders.0.weight", 10, 7)).isEmpty();
    }
  }
}
