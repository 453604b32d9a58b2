package org.nestner.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Backend;
import org.nestner.BackendUnavailableException;
import org.nestner.NestnerException;
import org.nestner.Precision;
import org.nestner.internal.backend.BackendProvider;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.ejml.EjmlProvider;
import org.nestner.internal.model.ModelFolder;
import org.nestner.testing.ForwardingDevice;
import org.nestner.testing.RandomModel;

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

  @Test
  void fastestDeviceForTrainingIsOneThatPassesItsCheck() {
    Altered faulty = new Altered(weights -> Matrix.zeros(weights.rows(), weights.columns()));
    Backends.Opened opened =
        Backends.openFastest(
            backend -> backend == Backend.EJML ? new EjmlProvider() : faulty,
            Precision.FP32,
            new Workers(1));

    assertThat(opened.device()).isNotSameAs(faulty);
    assertThat(faulty.closed).isTrue();
  }

  @Test
  void autoPassesOverADeviceThatAnswersAProbeSentenceOtherwiseThanTheCpu(@TempDir Path folder) {
    // The check of single operations has only narrow layers, so it does not see this fault.
    Path model = RandomModel.small().writeTo(folder.resolve("model"));
    int tags = 1 + 4 * RandomModel.LABELS.size();
    UnaryOperator<Matrix> fault =
        weights -> {
          for (int i = 0; weights.rows() == tags && i < weights.values().length; i++) {
            weights.values()[i] *= -50;
          }
          return weights;
        };

    assertThat(autoReport(model, new Altered(weights -> weights))).startsWith("cuda");
    assertThat(autoReport(model, new Altered(fault))).startsWith("ejml").contains("probe sentence");
  }

  private static String autoReport(Path model, BackendProvider gpu) {
    try (ModelFolder folder = ModelFolder.open(model);
        Workers workers = new Workers(1);
        Model loaded =
            Backends.load(
                backend -> backend == Backend.CUDA ? gpu : Backends.provider(backend),
                "model",
                folder,
                ModelConfig.read(folder.config()),
                Backend.AUTO,
                null,
                workers)) {
      return loaded.backendReport();
    }
  }

  private static Device open(BackendProvider provider) {
    return Backends.openChecked(provider, Precision.FP32, new Workers(1));
  }

  /** The pure-Java backend, with the weights of its linear layers altered. */
  private static final class Altered extends ForwardingDevice implements BackendProvider {
    private final UnaryOperator<Matrix> alter;
    private boolean closed;

    Altered(UnaryOperator<Matrix> alter) {
      super(new EjmlProvider().open(new Workers(1)));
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
    protected Dense packDense(Matrix weights, float[] bias, Precision precision) {
      return super.packDense(alter.apply(weights), bias, precision);
    }

    @Override
    public void close() {
      closed = true;
    }
  }
}
