package org.nestner.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.cuda.internal.kit.Agreement;
import org.nestner.internal.nesting.Scheme;
import org.nestner.testing.RandomModel;

/** Whole models through the public API, against the pure-Java backend. */
@OnTheDouble
class CudaRecognizerTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void randomModelGivesTheSameMentionsInFp32(boolean isCompact) {
    Path model =
        isCompact
            ? new RandomModel(Scheme.BIOES, 9, 2, Precision.INT8, 5)
                .writeCompactTo(folder.resolve("model"))
            : RandomModel.small().writeTo(folder.resolve("model"));
    Agreement agreement =
        Agreement.measure(model, Precision.FP32, 1e-4, ner -> ner.recognizeAll(RandomModel.TEXTS));
    assertThat(agreement.nested()).isPositive();
    assertThat(agreement.differing()).isZero();
  }

  @Test
  void callersOnManyThreadsGetTheirOwnResults() throws Exception {
    Path model = RandomModel.small().writeTo(folder.resolve("model"));
    ExecutorService callers = Executors.newFixedThreadPool(RandomModel.TEXTS.size());
    try (Recognizer ner =
        Recognizer.builder(model)
            .backend(Backend.CUDA)
            .precision(Precision.FP16)
            .threads(3)
            .build()) {
      List<Future<List<Mention>>> calls =
          RandomModel.TEXTS.stream()
              .map(text -> callers.submit(() -> ner.recognize(text)))
              .toList();
      for (int i = 0; i < calls.size(); i++) {
        assertThat(calls.get(i).get()).isEqualTo(ner.recognize(RandomModel.TEXTS.get(i)));
      }
    } finally {
      callers.shutdown();
    }
  }
}
