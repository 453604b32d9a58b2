package org.nestner.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Backend;
import org.nestner.BackendUnavailableException;
import org.nestner.NestnerException;
import org.nestner.Precision;
import org.nestner.internal.backend.BackendProvider;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.ejml.EjmlProvider;

class SelfCheckTest {
  @Test
  void faithfulDeviceIsOpened() {
    Altered provider = new Altered(weights -> weights);
    assertThat(open(provider)).isSameAs(provider);
    assertThat(provider.closed).isFalse();
  }

  @ParameterizedTest
  @ValueSource(floats = {0.5f, Float.NaN})
  void deviceWithOneWrongWeightIsClosedAndRefused(float error) {
    Altered provider =
        new Altered(
            weights -> {
              weights.values()[0] += error;
              return weights;
            });
    assertThatThrownBy(() -> open(provider))
        .isInstanceOf(BackendUnavailableException.class)
        .hasMessageStartingWith("it failed its self-check (linear gave ");
    assertThat(provider.closed).isTrue();
  }

  @Test
  void deviceThatFaultsIsRefused() {
    Altered provider =
        new Altered(
            weights -> {
              throw new NestnerException("A kernel faulted.");
            });
    assertThatThrownBy(() -> open(provider))
        .isInstanceOf(BackendUnavailableException.class)
        .hasMessage("it failed its self-check (A kernel faulted)");
  }

  private static Device open(BackendProvider provider) {
    return Backends.openChecked(provider, Precision.FP32, new Workers(1));
  }

  /** The pure-Java backend, with the weights of its linear layers altered. */
  private static final class Altered extends Device implements BackendProvider {
    private final Device plain = new EjmlProvider().open(new Workers(1));
    private final UnaryOperator<Matrix> alter;
    private boolean closed;

    Altered(UnaryOperator<Matrix> alter) {
      this.alter = alter;
    }

    @Override
    public Backend backend() {
      return Backend.CUDA;
    }

    @Override
    public List<Precision> precisions() {
      return List.of(Precision.FP32);
    }

    @Override
    public boolean needsSelfCheck() {
      return true;
    }

    @Override
    public Device open(Workers workers) {
      return this;
    }

    @Override
    public String description() {
      return "altered";
    }

    @Override
    public int batchWords() {
      return plain.batchWords();
    }

    @Override
    public Workspace newWorkspace() {
      return plain.newWorkspace();
    }

    @Override
    public Tensor constant(Matrix values) {
      return plain.constant(values);
    }

    @Override
    public Crf crf(CrfScores scores) {
      return plain.crf(scores);
    }

    @Override
    protected Dense packDense(Matrix weights, float[] bias, Precision precision) {
      return plain.dense(alter.apply(weights), bias, precision);
    }

    @Override
    protected Lstm packLstm(
        List<Matrix> recurrent, Lstm.Directions directions, Precision precision) {
      return plain.lstm(recurrent, directions, precision);
    }

    @Override
    public void close() {
      closed = true;
    }
  }
}
