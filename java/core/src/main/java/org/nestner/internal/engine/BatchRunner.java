package org.nestner.internal.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import org.nestner.internal.Interrupts;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.nesting.Candidate;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Iteration;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.WordBatch;

/**
 * Groups readings into batches of similar length and runs the taggers over them. Threads take whole
 * batches first, then taggers, then parts of kernels, so one sentence uses them too.
 */
final class BatchRunner implements AutoCloseable {
  private final Network network;
  private final int taggers;
  private final int batchWords;
  private final int batchSentences;
  private final boolean sharesWorkspaces;
  private final Workers workers;
  private final WorkspacePool pool;

  BatchRunner(Device device, Network network, int taggers, Workers workers) {
    this.network = network;
    this.taggers = taggers;
    this.batchWords = network.batchWords(device);
    this.batchSentences = device.batchSentences();
    this.sharesWorkspaces = !device.queuesWork();
    this.workers = workers;
    this.pool = new WorkspacePool(device, taggers, workers.threads());
  }

  /** Fills in each reading's mentions, under each selection. */
  void run(List<Reading> readings, OptionalInt maxPasses, List<Selection> selections) {
    OptionalInt limit = network.passLimit();
    OptionalInt passes =
        maxPasses.orElse(Integer.MAX_VALUE) < limit.orElse(Integer.MAX_VALUE) ? maxPasses : limit;
    List<List<Reading>> batches = batches(readings);
    Thread caller = Thread.currentThread();
    workers.runTasks(
        batches.size(),
        index -> {
          if (caller.isInterrupted()) {
            throw Interrupts.cancellation();
          }
          runBatch(batches.get(index), passes, selections);
        });
  }

  @Override
  public void close() {
    pool.close();
  }

  private List<List<Reading>> batches(List<Reading> readings) {
    List<Reading> sorted = new ArrayList<>(readings);
    sorted.sort((a, b) -> Integer.compare(b.length(), a.length()));
    List<List<Reading>> batches = new ArrayList<>();
    for (int from = 0, to; from < sorted.size(); from = to) {
      int words = sorted.get(from).length();
      for (to = from + 1; to < sorted.size(); to++) {
        words += sorted.get(to).length();
        if (words > batchWords || to - from == batchSentences) {
          break;
        }
      }
      batches.add(sorted.subList(from, to));
    }
    return batches;
  }

  private void runBatch(List<Reading> readings, OptionalInt passes, List<Selection> selections) {
    WordBatch batch = WordBatch.of(readings.stream().map(Reading::words).toList());
    List<List<History>> byTagger = new ArrayList<>(Collections.nCopies(taggers, List.of()));
    try (WorkspacePool.Lease lease = pool.lease()) {
      Network.Encoding encoding = network.encode(lease.workspace(0), batch);
      Thread owner = Thread.currentThread();
      workers.runTasks(
          taggers,
          index -> {
            // Taggers that take turns on one thread share its memory, which is then warm in cache.
            boolean shares = sharesWorkspaces && owner.equals(Thread.currentThread());
            Workspace workspace = lease.workspace(shares ? 0 : index);
            Network.Tagger tagger = encoding.prepare(index, workspace);
            Function<Pass, Decoded> decode = pass -> decode(tagger, workspace, pass);
            byTagger.set(index, Iteration.run(decode, batch.sentences(), network.tags(), passes));
            tagger.finish();
          });
    }
    for (int i = 0; i < readings.size(); i++) {
      List<History> histories = new ArrayList<>(taggers);
      for (List<History> all : byTagger) {
        histories.add(all.get(i));
      }
      readings.get(i).select(Candidate.merge(histories), selections);
    }
  }

  private static Decoded decode(Network.Tagger tagger, Workspace workspace, Pass pass) {
    try (Tensor emissions = tagger.emissions(pass)) {
      return workspace.crf(emissions, tagger.crf(), pass.sentences());
    }
  }
}
