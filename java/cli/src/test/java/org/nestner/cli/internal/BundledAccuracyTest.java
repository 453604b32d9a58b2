package org.nestner.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.testing.NeedsSimd;
import org.nestner.testing.TestFiles;

/** Scores the bundled models on their dev sets, which leaves the test sets unseen. */
@ExtendWith(NeedsSimd.class)
class BundledAccuracyTest {
  private static JsonNode evaluate(String model, String corpus, String precision) {
    Path dev = TestFiles.external("data/" + corpus);
    return Run.of(
            "evaluate",
            "--json",
            "--model",
            model,
            "--backend",
            "simd",
            "--precision",
            precision,
            dev)
        .json()
        .get(0);
  }

  /** Instruction levels round differently, which moves F1 by a few hundredths of a point. */
  @ParameterizedTest
  @CsvSource({
    "genia,genia/dev.jsonl.xz,0.7754,0.5",
    "germeval,germeval2014/NER-de-dev.tsv.xz,0.8392,0.4"
  })
  void int8KeepsTheAccuracyAndTheNesting(
      String model, String corpus, double f1, double nestedRecall) {
    JsonNode int8 = evaluate(model, corpus, "int8");

    assertThat(int8.get("f1").asDouble())
        .isGreaterThan(f1 - 0.001)
        .isCloseTo(evaluate(model, corpus, "fp32").get("f1").asDouble(), within(0.002));
    assertThat(int8.get("nestedRecall").asDouble()).isGreaterThan(nestedRecall);
  }
}
