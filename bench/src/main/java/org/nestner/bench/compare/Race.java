package org.nestner.bench.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.nestner.bench.Spread;

/**
 * Lets some sides take turns at the same calls. A machine's speed drifts, but the sides of a round
 * feel the same drift, so their ratio holds where the times do not.
 */
final class Race {
  /** A peer's idle threads spin for a while, which must not cost the next side a core. */
  private static final long PAUSE_NANOS = 60_000_000;

  /** The seconds of each call of each round. */
  record Laps(List<double[]> rounds) {
    double quantile(double share) {
      return Spread.quantile(rounds.stream().flatMapToDouble(Arrays::stream).toArray(), share);
    }

    /** Over the rounds, how many times longer another side's typical call takes. */
    Spread leadOver(Laps other) {
      double[] ratios = new double[rounds.size()];
      Arrays.setAll(
          ratios, r -> Spread.of(other.rounds.get(r)).median() / Spread.of(rounds.get(r)).median());
      return Spread.of(ratios);
    }
  }

  /**
   * How long to go on.
   *
   * @param seconds for each side, if that makes more than {@code rounds}
   */
  record Length(int rounds, double seconds) {}

  private final Map<Side, Laps> cold = new HashMap<>();
  private final Map<Side, Laps> warm = new HashMap<>();

  /** Each turn starts with an empty word cache. With {@code again}, it is then repeated. */
  Race(List<Side> sides, Workload workload, Length length, boolean again) {
    List<Side> order = new ArrayList<>(sides);
    double end = (double) System.nanoTime() + 1e9 * length.seconds() * sides.size();
    for (int round = 0; round < length.rounds() || System.nanoTime() < end; round++) {
      List<List<String>> calls = workload.calls(round);
      for (Side side : order) {
        LockSupport.parkNanos(PAUSE_NANOS);
        side.network.forgetWords();
        cold(side).rounds().add(side.time(calls));
        if (again) {
          warm(side).rounds().add(side.time(calls));
        }
      }
      Collections.rotate(order, 1);
    }
  }

  Side fastest(List<Side> sides) {
    Laps first = cold(sides.get(0));
    return Collections.min(
        sides, Comparator.comparingDouble(side -> first.leadOver(cold(side)).median()));
  }

  Laps cold(Side side) {
    return cold.computeIfAbsent(side, unused -> new Laps(new ArrayList<>()));
  }

  Laps warm(Side side) {
    return warm.computeIfAbsent(side, unused -> new Laps(new ArrayList<>()));
  }
}
