package org.nestner.bench.compare;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.nestner.Precision;
import org.nestner.bench.peer.Graphs;
import org.nestner.bench.peer.OnnxGraphs;

/** ONNX Runtime in each way of running it, so that the fastest can be picked on this machine. */
final class OnnxTrials implements AutoCloseable {
  private static final List<Side.Tuning> TUNINGS =
      List.of(
          new Side.Tuning(false, 256),
          new Side.Tuning(true, 512),
          new Side.Tuning(false, 512),
          new Side.Tuning(false, 1024),
          new Side.Tuning(true, 2048));

  private final List<Graphs> graphs = new ArrayList<>();
  private final Map<Side, Side.Tuning> tunings = new LinkedHashMap<>();

  OnnxTrials(Subject subject, Precision precision) {
    for (boolean parallel : new boolean[] {false, true}) {
      graphs.add(new OnnxGraphs(subject.onnx(), precision, parallel));
    }
    for (Side.Tuning tuning : TUNINGS) {
      tunings.put(
          Side.peer(subject, graphs.get(tuning.parallelOperators() ? 1 : 0), tuning), tuning);
    }
  }

  /** One side for each kind of threading, which is all that matters to one sentence. */
  List<Side> threadings() {
    return all().subList(0, 2);
  }

  List<Side> all() {
    return List.copyOf(tunings.keySet());
  }

  Side.Tuning tuning(Side side) {
    return requireNonNull(tunings.get(side));
  }

  @Override
  public void close() {
    tunings.keySet().forEach(Side::close);
    graphs.forEach(Graphs::close);
  }
}
