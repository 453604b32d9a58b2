package org.nestner.internal.backend;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.nestner.Precision;
import org.nestner.internal.ejml.EjmlProvider;

class ShapeChecksTest {
  private final Device device = new EjmlProvider().open(new Workers(1));
  private final Workspace workspace = device.newWorkspace();
  private final Tensor tensor = workspace.upload(Matrix.zeros(2, 3));

  @Test
  void wrongShapesNeverReachAKernel() {
    Dense dense = device.dense(Matrix.zeros(1, 4), new float[1], Precision.FP32);
    Lstm lstm = device.lstm(List.of(Matrix.zeros(4, 1)), Lstm.Directions.FORWARD, Precision.FP32);

    assertThatThrownBy(() -> workspace.linear(tensor, dense, Activation.NONE))
        .hasMessage("linear input width: found 3, expected 4");
    assertThatThrownBy(() -> workspace.lstm(tensor, lstm, Sequences.ofLengths(2)))
        .hasMessageContaining("gate width");
    assertThatThrownBy(
            () -> workspace.attention(tensor, Attention.plain(1, 1), Sequences.ofLengths(3)))
        .hasMessageContaining("rows");
    assertThatThrownBy(
            () -> workspace.attention(tensor, Attention.plain(2, 1), Sequences.ofLengths(2)))
        .hasMessageContaining("heads");
    assertThatThrownBy(() -> Sequences.ofLengths(1, 0)).hasMessageContaining("sequence length");
  }

  @Test
  void lookupsStayInsideTheirSource() {
    assertThatThrownBy(() -> Lookup.of(tensor, RowLists.single(2)))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> Lookup.of(tensor, RowLists.single(-1)))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> new Lookup(tensor, RowLists.single(0), 1, 3, 0))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> new RowLists(new int[] {0, 2, 1}, new int[1], false))
        .hasMessageContaining("decrease");
  }
}
