package org.nestner.cuda.internal.kit;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import org.nestner.Backend;
import org.nestner.Precision;
import org.nestner.Recognizer;

/**
 * The speed of the cuda backend through the public API, from words to mentions.
 *
 * @param sentenceMillis the median of calls with one sentence each
 * @param wordsPerSecond the median of calls with thousands of sentences
 */
record Timings(double sentenceMillis, double wordsPerSecond) {
  private static final int BATCH_COPIES = 8;
  private static final int BATCH_CALLS = 7;
  // Enough for the JIT to finish and the GPU's clock to rise.
  private static final int WARM_UP_ROUNDS = 10;

  /** {@code briefly} makes each call once, which proves the code but times nothing of use. */
  static Timings measure(Path model, List<List<String>> sentences, boolean briefly) {
    List<List<String>> batch =
        Collections.nCopies(briefly ? 1 : BATCH_COPIES, sentences).stream()
            .flatMap(List::stream)
            .toList();
    try (Recognizer ner =
        Recognizer.builder(model).backend(Backend.CUDA).precision(Precision.FP16).build()) {
      for (int round = 0; !briefly && round < WARM_UP_ROUNDS; round++) {
        ner.recognizeAllWords(batch);
        sentences.forEach(ner::recognizeWords);
      }
      double one = medianSeconds(sentences.size(), i -> ner.recognizeWords(sentences.get(i)));
      double all = medianSeconds(briefly ? 1 : BATCH_CALLS, i -> ner.recognizeAllWords(batch));
      return new Timings(1e3 * one, batch.stream().mapToInt(List::size).sum() / all);
    }
  }

  private static double medianSeconds(int calls, IntConsumer call) {
    long[] nanos = new long[calls];
    for (int i = 0; i < calls; i++) {
      long started = System.nanoTime();
      call.accept(i);
      nanos[i] = System.nanoTime() - started;
    }
    Arrays.sort(nanos);
    return nanos[calls / 2] / 1e9;
  }
}
