package org.nestner.bench.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.nestner.Precision;
import org.nestner.bench.limit.Ceilings;
import org.nestner.bench.limit.CountingDevice;

/** Sets nestner's times against the least that the machine could take for the same products. */
final class Shares implements AutoCloseable {
  private static final int COUNTED_ROUNDS = 2;

  private final Side counted;
  private final Ceilings ceilings = new Ceilings();

  Shares(Subject subject, Precision precision) {
    counted = Side.nestner(subject, precision, 1, CountingDevice::new);
  }

  void put(ObjectNode row, String prefix, Workload workload, Race.Laps laps) {
    int rounds = Math.min(COUNTED_ROUNDS, laps.rounds().size());
    for (int round = 0; round < rounds; round++) {
      counted.network.forgetWords();
      counted.time(workload.calls(round));
    }
    CountingDevice counter = (CountingDevice) counted.device;
    Ceilings.Limit limit = ceilings.limit(counter.drain(), counter.weightBytes());
    row.put(prefix + "share_of_limit", limit.seconds() / laps.total(rounds));
    row.put(prefix + "limit", limit.binding());
  }

  @Override
  public void close() {
    counted.close();
    ceilings.close();
  }
}
