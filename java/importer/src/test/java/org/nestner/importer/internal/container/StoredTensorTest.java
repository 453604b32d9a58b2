package org.nestner.importer.internal.container;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.nestner.importer.internal.Failure;
import org.nestner.internal.model.Safetensors;

class StoredTensorTest {
  private static final int ROWS = 20_000;
  private static final int COLUMNS = 3;

  /** A matrix over the values 0, 1, 2 and so on. */
  private static StoredTensor counting(long... strides) {
    ByteBuffer bytes =
        ByteBuffer.allocate(ROWS * COLUMNS * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.range(0, ROWS * COLUMNS).forEach(bytes::putFloat);
    return new StoredTensor(
        "table",
        Safetensors.Type.F32,
        new long[] {ROWS, COLUMNS},
        strides,
        Bytes.of(bytes.array()),
        0,
        new Failure(Path.of("model.pt")));
  }

  @Test
  void feedsARangeOfRowsInSmallChunks() {
    List<float[]> chunks = new ArrayList<>();
    counting(COLUMNS, 1).feedRows(1, ROWS - 1, chunks::add);

    assertThat(chunks).hasSizeGreaterThan(2).allMatch(chunk -> chunk.length % COLUMNS == 0);
    FloatBuffer joined = FloatBuffer.allocate((ROWS - 2) * COLUMNS);
    chunks.forEach(joined::put);
    assertThat(joined.array())
        .isEqualTo(
            Arrays.copyOfRange(counting(COLUMNS, 1).weights(), COLUMNS, (ROWS - 1) * COLUMNS));
  }

  @Test
  void feedsTheRowsOfATransposedMatrix() {
    List<float[]> chunks = new ArrayList<>();
    counting(1, ROWS).feedRows(2, 3, chunks::add);

    assertThat(chunks).containsExactly(new float[] {2, ROWS + 2, 2 * ROWS + 2});
  }
}
