package org.nestner.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.nestner.Recognizer;
import org.nestner.internal.simd.Probes;
import org.nestner.testing.NeedsSimd;

/** Gates the costs of a sentence that, unlike its time, are the same on every run. */
@ExtendWith(NeedsSimd.class)
class HotPathCostTest {
  private static final List<String> TEXTS = Sentences.builtIn();

  @Test
  void sentenceMakesFewNativeCalls() {
    assertThat(perSentence(Probes::nativeCalls)).isBetween(1L, 95L);
  }

  /** The JIT removes some allocations, so the bound is for code that it has not compiled. */
  @Test
  void sentenceAllocatesLittle() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    assertThat(perSentence(threads::getCurrentThreadAllocatedBytes)).isBetween(1L, 52_000L);
  }

  private static long perSentence(LongSupplier counter) {
    try (Recognizer ner = RecognizerBenchmark.open("simd-int8", 1)) {
      TEXTS.forEach(ner::recognize);
      long before = counter.getAsLong();
      TEXTS.forEach(ner::recognize);
      return (counter.getAsLong() - before) / TEXTS.size();
    }
  }
}
