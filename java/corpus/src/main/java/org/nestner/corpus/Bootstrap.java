package org.nestner.corpus;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A paired bootstrap over documents, for the difference between two systems' strict F1. With fewer
 * than about 30 documents it says little. It is not thread-safe.
 */
public final class Bootstrap {
  /**
   * What the resamples show.
   *
   * @param difference the first system's F1 less the second's
   * @param low the lower end of the difference's 95% percentile interval
   * @param pValue two-sided: how often a resample strays from the difference by as much as the
   *     difference itself
   */
  public record Result(
      Score second, double difference, double low, double high, double pValue, int samples) {}

  private record Outcome(Score first, Score second) {}

  /**
   * Documents with the same counts are interchangeable, so memory does not grow with the corpus.
   */
  private final Map<Outcome, Integer> outcomes = new LinkedHashMap<>();

  /** Starts with no documents. */
  public Bootstrap() {}

  /**
   * Notes both systems' counts on one document, as {@link Evaluation#add(Document, Document)} gives
   * them.
   */
  public void add(Score first, Score second) {
    outcomes.merge(new Outcome(first, second), 1, Integer::sum);
  }

  /**
   * Draws this many resamples, at least 1; 10,000 is usual. The same seed gives the same result.
   */
  public Result run(int samples, long seed) {
    if (samples < 1) {
      throw new IllegalArgumentException("samples must be at least 1, but is " + samples);
    }
    List<Outcome> kinds = List.copyOf(outcomes.keySet());
    int[] counts = outcomes.values().stream().mapToInt(Integer::intValue).toArray();
    int[] kindOf =
        IntStream.range(0, counts.length)
            .flatMap(kind -> IntStream.range(0, counts[kind]).map(unused -> kind))
            .toArray();
    Outcome observed = total(kinds, counts);
    double difference = difference(observed);
    SplittableRandom random = new SplittableRandom(seed);
    double[] differences = new double[samples];
    for (int sample = 0; sample < samples; sample++) {
      int[] drawn = new int[counts.length];
      for (int i = 0; i < kindOf.length; i++) {
        drawn[kindOf[random.nextInt(kindOf.length)]]++;
      }
      differences[sample] = difference(total(kinds, drawn));
    }
    Arrays.sort(differences);
    long asFar =
        Arrays.stream(differences)
            .filter(each -> Math.abs(each - difference) >= Math.abs(difference) - 1e-12)
            .count();
    int tail = samples / 40;
    return new Result(
        observed.second,
        difference,
        differences[tail],
        differences[samples - 1 - tail],
        (asFar + 1.0) / (samples + 1.0),
        samples);
  }

  private static double difference(Outcome outcome) {
    return outcome.first.f1() - outcome.second.f1();
  }

  private static Outcome total(List<Outcome> kinds, int[] counts) {
    Score first = Score.ZERO;
    Score second = Score.ZERO;
    for (int kind = 0; kind < counts.length; kind++) {
      first = first.plus(times(kinds.get(kind).first, counts[kind]));
      second = second.plus(times(kinds.get(kind).second, counts[kind]));
    }
    return new Outcome(first, second);
  }

  private static Score times(Score score, int count) {
    return new Score(score.correct() * count, score.predicted() * count, score.gold() * count);
  }
}
