package org.nestner.bench;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * Times two pieces of work in turns. A machine's speed drifts, but both sides of a round feel the
 * same drift, so the ratio within a round holds where the times do not.
 */
@SuppressWarnings("ArrayRecordComponent")
record Duel(double[] firstSeconds, double[] secondSeconds) {
  private static final int FEWEST_ROUNDS = 3;

  /**
   * The quicker side repeats until its turn is this long, so that it is timed with a warm cache.
   */
  private static final double SHORTEST_TURN = 0.1;

  static Duel run(Runnable first, Runnable second, double seconds) {
    time(first);
    time(second);
    DoubleStream.Builder firstTimes = DoubleStream.builder();
    DoubleStream.Builder secondTimes = DoubleStream.builder();
    long started = System.nanoTime();
    for (int round = 0; round < FEWEST_ROUNDS || since(started) < seconds; round++) {
      firstTimes.add(time(first));
      secondTimes.add(time(second));
    }
    return new Duel(firstTimes.build().toArray(), secondTimes.build().toArray());
  }

  /** The median and quartiles of the second side's time over the first's, times a factor. */
  String ratio(double factor, String format) {
    double[] ratios = new double[firstSeconds.length];
    Arrays.setAll(ratios, round -> factor * secondSeconds[round] / firstSeconds[round]);
    return Spread.of(ratios).format(format);
  }

  double first() {
    return Spread.of(firstSeconds).median();
  }

  double second() {
    return Spread.of(secondSeconds).median();
  }

  private static double time(Runnable work) {
    long started = System.nanoTime();
    int runs = 0;
    do {
      work.run();
      runs++;
    } while (since(started) < SHORTEST_TURN);
    return since(started) / runs;
  }

  private static double since(long started) {
    return (double) (System.nanoTime() - started) / 1e9;
  }
}
