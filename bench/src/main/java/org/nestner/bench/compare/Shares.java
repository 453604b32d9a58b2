package org.nestner.bench.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import org.nestner.Precision;
import org.nestner.bench.Ceilings;
import org.nestner.bench.Spread;
import org.nestner.bench.limit.CountingDevice;

/** Sets nestner's times against the least that the machine could take for the same products. */
final class Shares implements AutoCloseable {
  private static final int COUNTED_ROUNDS = 3;

  private final Side counted;
  private final Ceilings ceilings = new Ceilings();

  Shares(Subject subject, Precision precision) {
    counted = Side.nestner(subject, precision, 1, CountingDevice::new);
  }

  /** The median over the last few rounds. */
  void put(ObjectNode row, String prefix, Workload workload, Race.Laps laps) {
    CountingDevice counter = (CountingDevice) counted.device;
    int rounds = laps.rounds().size();
    double[] shares = new double[Math.min(COUNTED_ROUNDS, rounds)];
    for (int i = 0; i < shares.length; i++) {
      int round = rounds - 1 - i;
      counted.network.forgetWords();
      counted.time(workload.calls(round));
      Ceilings.Limit limit = ceilings.limit(counter.drain(), counter.weightBytes());
      shares[i] = limit.seconds() / Arrays.stream(laps.rounds().get(round)).sum();
      row.put(prefix + "limit", limit.binding());
    }
    row.put(prefix + "share_of_limit", Spread.of(shares).median());
  }

  @Override
  public void close() {
    counted.close();
    ceilings.close();
  }
}
