package org.nestner.internal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Precision;

class WeightsWriterTest {
  private static final float[] VALUES = {1, -2, 0, 0, 30, 0.5f};

  private static byte[] written(Precision storage, WeightsWriter.Chunks values) throws IOException {
    WeightsWriter writer = new WeightsWriter();
    writer.tensor("table", List.of(3, 2), storage, values);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    writer.writeTo(out);
    return out.toByteArray();
  }

  @ParameterizedTest
  @EnumSource
  void chunksGiveTheSameFileAsTheWhole(Precision storage) throws IOException {
    List<float[]> chunks =
        List.of(Arrays.copyOf(VALUES, 2), new float[0], Arrays.copyOfRange(VALUES, 2, 6));

    assertThat(written(storage, chunks::forEach))
        .isEqualTo(written(storage, sink -> sink.accept(VALUES)));
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 5, 8})
  void valuesMustFillTheShape(int count) {
    assertThatThrownBy(() -> written(Precision.INT8, sink -> sink.accept(new float[count])))
        .hasMessage("table does not have the shape [3, 2]");
  }
}
