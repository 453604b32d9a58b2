package org.nestner.bundle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.internal.nesting.Scheme;
import org.nestner.testing.NeedsSimd;
import org.nestner.testing.RandomModel;

@ExtendWith(NeedsSimd.class)
@ParameterizedClass
@ValueSource(strings = {"bilstm", "compact"})
class BackendAgreementTest {
  private static final List<String> TEXTS =
      Collections.nCopies(12, RandomModel.TEXTS).stream().flatMap(List::stream).toList();

  @TempDir static Path folder;
  @Parameter String architecture;

  @BeforeAll
  static void write() {
    // Wide enough that kernels are divided among threads.
    new RandomModel(Scheme.BIO, 70, 2, Precision.FP16, 2).writeTo(folder.resolve("bilstm"));
    new RandomModel(Scheme.BIO, 70, 2, Precision.INT8, 2).writeCompactTo(folder.resolve("compact"));
  }

  private Recognizer open(Backend backend, Precision precision, int threads) {
    return Recognizer.builder(folder.resolve(architecture))
        .backend(backend)
        .precision(precision)
        .threads(threads)
        .build();
  }

  @Test
  void simdFindsWhatEjmlFinds() {
    try (Recognizer simd = open(Backend.SIMD, Precision.FP32, 2);
        Recognizer ejml = open(Backend.EJML, Precision.FP32, 2)) {
      for (String text : RandomModel.TEXTS) {
        assertThat(simd.recognize(text))
            .zipSatisfy(
                ejml.recognize(text),
                (found, expected) -> {
                  assertThat(List.of(found.start(), found.end(), found.label()))
                      .containsExactly(expected.start(), expected.end(), expected.label());
                  assertThat(found.score()).isCloseTo(expected.score(), within(1e-3f));
                });
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"SIMD,INT8", "SIMD,FP16", "SIMD,FP32", "EJML,FP32"})
  void outputIsIdenticalAloneInAnyBatchAndOnAnyThreadCount(Backend backend, Precision precision) {
    Map<String, List<Mention>> alone = new HashMap<>();
    try (Recognizer ner = open(backend, precision, 1)) {
      RandomModel.TEXTS.forEach(text -> alone.put(text, ner.recognize(text)));
    }
    for (int threads : new int[] {1, 2, 7}) {
      try (Recognizer ner = open(backend, precision, threads)) {
        assertThat(ner.recognizeAll(TEXTS)).isEqualTo(TEXTS.stream().map(alone::get).toList());
        alone.forEach((text, mentions) -> assertThat(ner.recognize(text)).isEqualTo(mentions));
      }
    }
  }
}
