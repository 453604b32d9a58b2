package org.nestner.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.Recognizer;
import org.nestner.internal.simd.Probes;
import org.nestner.testing.NeedsSimd;

/** Gates the costs of a sentence that, unlike its time, are the same on every run. */
@ExtendWith(NeedsSimd.class)
class HotPathCostTest {
  @ParameterizedTest
  @CsvSource({"genia,95", "english,60"})
  void sentenceMakesFewNativeCalls(String model, long most) {
    assertThat(perSentence(model, Probes::nativeCalls)).isBetween(1L, most);
  }

  /** The JIT removes some allocations, so the bound is for code that it has not compiled. */
  @ParameterizedTest
  @CsvSource({"genia,52000", "english,38000"})
  void sentenceAllocatesLittle(String model, long most) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    assertThat(perSentence(model, threads::getCurrentThreadAllocatedBytes)).isBetween(1L, most);
  }

  private static long perSentence(String model, LongSupplier counter) {
    List<String> texts = Sentences.of(model).builtIn();
    try (Recognizer ner = RecognizerBenchmark.open(model, "simd-int8", 1)) {
      texts.forEach(ner::recognize);
      long before = counter.getAsLong();
      texts.forEach(ner::recognize);
      return (counter.getAsLong() - before) / texts.size();
    }
  }
}
