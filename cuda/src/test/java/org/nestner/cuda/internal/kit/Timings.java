package org.nestner.cuda.internal.kit;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.nestner.Recognizer;

/**
 * The median speed of calls with one number of sentences, from words to mentions.
 *
 * @param callMillis the time of one call
 */
record Timings(double callMillis, double wordsPerSecond) {
  /** Makes calls for the given time, and at least one. They take the sentences in turn. */
  static Timings measure(Recognizer ner, List<List<String>> sentences, int batch, Duration time) {
    List<Timings> calls = new ArrayList<>();
    long deadline = System.nanoTime() + time.toNanos();
    do {
      int first = calls.size() * batch;
      List<List<String>> call =
          IntStream.range(first, first + batch)
              .mapToObj(i -> sentences.get(i % sentences.size()))
              .toList();
      long started = System.nanoTime();
      ner.recognizeAllWords(call);
      double millis = (double) (System.nanoTime() - started) / 1e6;
      calls.add(new Timings(millis, 1e3 * call.stream().mapToInt(List::size).sum() / millis));
    } while (System.nanoTime() < deadline);
    return new Timings(median(calls, Timings::callMillis), median(calls, Timings::wordsPerSecond));
  }

  private static double median(List<Timings> calls, ToDoubleFunction<Timings> figure) {
    return calls.stream().mapToDouble(figure).sorted().toArray()[calls.size() / 2];
  }
}
