package org.nestner.bench.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.nestner.Precision;
import org.nestner.bench.Rig;
import org.nestner.bench.Sentences;
import org.nestner.bench.Spread;
import org.nestner.bench.peer.Graphs;
import org.nestner.bench.peer.TorchGraphs;
import org.nestner.internal.Names;
import org.nestner.internal.json.Json;

/** Races nestner against one peer, on one network at one precision, and describes the result. */
final class Match {
  private final Side ours;
  private final Precision precision;
  private final Race.Length length;
  private final Workload singles;
  private final Workload batches;
  private final ObjectNode row = Json.object();

  /** A turn takes one part in {@code divisor} of the subject's usual text. */
  private Match(Side ours, Precision precision, Race.Length length, int divisor) {
    this.ours = ours;
    this.precision = precision;
    this.length = length;
    singles =
        Workload.oneAtATime(
            Sentences.BIOMEDICAL.all(), Math.max(1, ours.subject.sentencesATurn / divisor));
    batches = Workload.inBatches(ours.subject, Math.max(1024, ours.subject.wordsATurn / divisor));
    row.put("network", Names.of(ours.subject)).put("precision", Names.of(precision));
  }

  static ObjectNode againstOnnx(Side ours, Precision precision, Race.Length length) {
    return new Match(ours, precision, length, 1).raceOnnx();
  }

  /** PyTorch computes in fp32, whatever nestner does. */
  static ObjectNode againstPyTorch(Side ours, Precision precision, Race.Length length) {
    return new Match(ours, precision, length, 4).racePyTorch();
  }

  private ObjectNode raceOnnx() {
    Subject subject = ours.subject;
    if (precision == Precision.INT8) {
      row.put("peer_scales", Names.of(Scales.fastestThatAgrees(subject, checkedTexts())));
    }
    Side.Tuning tuning;
    try (OnnxTrials onnx = new OnnxTrials(subject, precision)) {
      begin("onnxruntime", precision, onnx.threadings());
      Race.Length trial = new Race.Length(Math.min(2, length.rounds()), length.seconds() / 4);
      Side batched = new Race(onnx.all(), batches, trial, false).fastest(onnx.all());
      tuning = onnx.tuning(batched);
      // A short trial can pick the wrong threading, which would double our lead, so both race.
      List<Side> all = Stream.concat(Stream.of(ours), onnx.threadings().stream()).toList();
      Race one = new Race(all, singles, length, subject.isTrained());
      Side single = one.fastest(onnx.threadings());
      putRatios(one, single, "latency_ratio", subject.isTrained());
      Race many = race(batched, batches, "throughput_ratio", subject.isTrained());
      putTimes(one, single, many, batched);
      if (subject.isTrained()) {
        putTimes("warm_", one.warm(ours), many.warm(ours));
      }
      try (Shares shares = new Shares(subject, precision)) {
        shares.put(row, "latency_", singles, one.cold(ours));
        shares.put(row, "throughput_", batches, many.cold(ours));
      }
      row.put("peer_latency_tuning", onnx.tuning(single).threading());
      row.put("peer_throughput_tuning", tuning.threading())
          .put("peer_batch_words", tuning.batchWords());
    }
    return row.put("resident_mib", Footprint.ofNestner(subject, precision))
        .put("peer_resident_mib", Footprint.ofOnnx(subject, precision, tuning));
  }

  private ObjectNode racePyTorch() {
    try (Graphs graphs = new TorchGraphs(ours.subject.model());
        Side torch = Side.peer(ours.subject, graphs, new Side.Tuning(true, 1024))) {
      begin("pytorch", Precision.FP32, List.of(torch));
      putTimes(
          race(torch, singles, "latency_ratio", false),
          torch,
          race(torch, batches, "throughput_ratio", false),
          torch);
    }
    return row;
  }

  /** Checks that all sides agree, and warms them up. */
  private void begin(String peer, Precision peerPrecision, List<Side> peers) {
    row.put("peer", peer)
        .put("peer_precision", Names.of(peerPrecision))
        .put("threads", Rig.THREADS);
    row.put("weights", ours.subject.isTrained() ? "trained" : "random");
    List<String> texts = checkedTexts();
    try (Side reference = Side.nestner(ours.subject, Precision.FP32, Rig.THREADS)) {
      row.put(
          "passes", check("", "nestner", Agreement.of(reference, ours, texts), precision).passes());
      peers.forEach(
          side -> check("peer_", peer, Agreement.of(reference, side, texts), peerPrecision));
    }
    warmUp(Stream.concat(Stream.of(ours), peers.stream()).toList());
  }

  private List<String> checkedTexts() {
    return singles.calls(0).stream().flatMap(List::stream).toList();
  }

  private Agreement check(String prefix, String name, Agreement agreement, Precision computedIn) {
    if (!agreement.holds(ours.subject, computedIn)) {
      throw new IllegalStateException(
          "%s in %s disagrees on %s: %s"
              .formatted(name, Names.of(computedIn), Names.of(ours.subject), agreement));
    }
    row.put(prefix + "emission_error", agreement.error())
        .put(prefix + "mention_agreement", agreement.mentions());
    return agreement;
  }

  /** Until the JIT has nearly finished, its threads take a core from the side that is timed. */
  private void warmUp(List<Side> sides) {
    CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
    double end = (double) System.nanoTime() + 3e9 * length.seconds();
    double compilingShare;
    int round = 0;
    do {
      long compiled = jit.getTotalCompilationTime();
      long started = System.nanoTime();
      List<List<String>> calls = singles.calls(round++);
      sides.forEach(side -> side.time(calls));
      compilingShare =
          1e6
              * (double) (jit.getTotalCompilationTime() - compiled)
              / (double) (System.nanoTime() - started);
    } while (compilingShare > 0.03 && System.nanoTime() < end);
  }

  private Race race(Side peer, Workload workload, String key, boolean alsoWarm) {
    Race race = new Race(List.of(ours, peer), workload, length, alsoWarm);
    putRatios(race, peer, key, alsoWarm);
    return race;
  }

  private void putRatios(Race race, Side peer, String key, boolean alsoWarm) {
    race.cold(ours).leadOver(race.cold(peer)).put(row, key);
    if (alsoWarm) {
      race.warm(ours).leadOver(race.warm(peer)).put(row, "warm_" + key);
    }
  }

  private void putTimes(Race one, Side single, Race many, Side batched) {
    putTimes("", one.cold(ours), many.cold(ours));
    putTimes("peer_", one.cold(single), many.cold(batched));
  }

  private void putTimes(String prefix, Race.Laps one, Race.Laps many) {
    double[] rates = new double[many.rounds().size()];
    Arrays.setAll(rates, r -> Sentences.words(batches.calls(r).get(0)) / many.rounds().get(r)[0]);
    row.put(prefix + "p50_ms", 1e3 * one.quantile(0.5));
    row.put(prefix + "p99_ms", 1e3 * one.quantile(0.99));
    Spread.of(rates).put(row, prefix + "tokens_per_second");
  }
}
