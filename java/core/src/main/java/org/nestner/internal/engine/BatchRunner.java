package org.nestner.internal.engine;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.nestner.internal.Interrupts;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.network.Decoding;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.ScoredSpan;
import org.nestner.internal.network.WordBatch;

/**
 * Groups segments into batches of similar length and runs a network over them.
 *
 * <p>A batch that has room takes along those of other calls that are waiting for a workspace. So
 * many small calls run as large batches under load, and no call ever waits for a timer.
 */
final class BatchRunner implements AutoCloseable {
  private static final class Batch {
    final List<Segment> segments;
    final int words;
    final Decoding decoding;
    final AtomicBoolean isTaken = new AtomicBoolean();

    /** Whether the thread that took it along succeeded. */
    final CompletableFuture<Boolean> isDone = new CompletableFuture<>();

    Batch(List<Segment> segments, int words, Decoding decoding) {
      this.segments = segments;
      this.words = words;
      this.decoding = decoding;
    }
  }

  private final Network network;
  private final int batchWords;
  private final int batchSentences;
  private final Workers workers;
  private final WorkspacePool pool;
  private final Queue<Batch> waiting = new ConcurrentLinkedQueue<>();

  BatchRunner(Device device, Network network, Workers workers) {
    this.network = network;
    this.batchWords = network.batchWords(device);
    this.batchSentences = device.batchSentences();
    this.workers = workers;
    this.pool = new WorkspacePool(device, workers);
  }

  static void requireRunning(Thread caller) {
    if (caller.isInterrupted()) {
      throw Interrupts.cancellation();
    }
  }

  /** Gives each segment its spans, unless the caller is interrupted. */
  void run(List<Segment> segments, Decoding decoding, Thread caller) {
    List<Batch> batches = batches(segments, decoding);
    workers.runTasks(
        batches.size(),
        index -> {
          requireRunning(caller);
          Batch batch = batches.get(index);
          if (!runTogether(batch)) {
            try (WorkspacePool.Lease lease = pool.lease()) {
              find(batch.segments, decoding, lease);
            }
          }
        });
  }

  @Override
  public void close() {
    pool.close();
  }

  private List<Batch> batches(List<Segment> segments, Decoding decoding) {
    List<Segment> sorted = new ArrayList<>(segments);
    sorted.sort((a, b) -> Integer.compare(b.length(), a.length()));
    List<Batch> batches = new ArrayList<>();
    for (int from = 0, to; from < sorted.size(); from = to) {
      int words = sorted.get(from).length();
      for (to = from + 1;
          to < sorted.size()
              && to - from < batchSentences
              && words + sorted.get(to).length() <= batchWords;
          to++) {
        words += sorted.get(to).length();
      }
      batches.add(new Batch(sorted.subList(from, to), words, decoding));
    }
    return batches;
  }

  /** False if it failed beside others. Each then runs alone, so that only the culprit fails. */
  private boolean runTogether(Batch own) {
    waiting.add(own);
    try (WorkspacePool.Lease lease = pool.lease()) {
      if (own.isTaken.compareAndSet(false, true)) {
        return lead(own, lease);
      }
    } finally {
      waiting.remove(own);
    }
    return own.isDone.join();
  }

  private boolean lead(Batch own, WorkspacePool.Lease lease) {
    List<Segment> segments = new ArrayList<>(own.segments);
    List<Batch> others = new ArrayList<>(0);
    boolean succeeded = false;
    try {
      int words = own.words;
      for (Batch other : waiting) {
        if (words + other.words <= batchWords
            && segments.size() + other.segments.size() <= batchSentences
            && other.decoding.options().equals(own.decoding.options())
            && other.isTaken.compareAndSet(false, true)) {
          others.add(other);
          segments.addAll(other.segments);
          words += other.words;
        }
      }
      find(segments, own.decoding, lease);
      succeeded = true;
    } catch (RuntimeException e) {
      if (others.isEmpty()) {
        throw e;
      }
    } finally {
      for (Batch other : others) {
        other.isDone.complete(succeeded);
      }
    }
    return succeeded;
  }

  private void find(List<Segment> segments, Decoding decoding, WorkspacePool.Lease lease) {
    List<List<String>> sentences = new ArrayList<>(segments.size());
    segments.forEach(segment -> sentences.add(segment.words()));
    Iterator<List<ScoredSpan>> spans =
        network.find(WordBatch.of(sentences), decoding, lease).iterator();
    segments.forEach(segment -> segment.setSpans(spans.next()));
  }
}
