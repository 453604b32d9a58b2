package org.nestner.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.nestner.testing.NeedsSimd;
import org.nestner.testing.TestFiles;

/** Scores the bundled model on the dev set, which leaves the test set unseen. */
@ExtendWith(NeedsSimd.class)
class GeniaAccuracyTest {
  private static JsonNode evaluate(String precision) {
    Path dev = TestFiles.external("data/genia/dev.jsonl.xz");
    return Run.of("evaluate", "--json", "--backend", "simd", "--precision", precision, dev)
        .json()
        .get(0);
  }

  @Test
  void int8KeepsTheAccuracyAndTheNesting() {
    JsonNode int8 = evaluate("int8");

    assertThat(int8.get("f1").asDouble())
        .isGreaterThan(0.76)
        .isCloseTo(evaluate("fp32").get("f1").asDouble(), within(0.002));
    assertThat(int8.get("nestedRecall").asDouble()).isGreaterThan(0.5);
  }
}
