package org.nestner.internal.engine;

import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import org.nestner.internal.Interrupts;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Workspace;

/**
 * Lends sets of workspaces, one for each tagger. Their number is bounded, which bounds memory;
 * extra callers wait in turn.
 */
final class WorkspacePool implements AutoCloseable {
  private final Device device;
  private final int taggers;
  private final Semaphore permits;
  private final Deque<Lease> spare = new ConcurrentLinkedDeque<>();

  WorkspacePool(Device device, int taggers, int threads) {
    this.device = device;
    this.taggers = taggers;
    // Callers bring their own threads, so even threads(1) may have a call on every processor.
    int callers = Math.max(threads, Runtime.getRuntime().availableProcessors());
    this.permits = new Semaphore(Math.min(callers, device.concurrentBatches()), true);
  }

  Lease lease() {
    try {
      permits.acquire();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Interrupts.cancellation();
    }
    Lease lease = spare.pollFirst();
    return lease != null ? lease : new Lease();
  }

  /** Frees every workspace. None may be on loan. */
  @Override
  public void close() {
    for (Lease lease : spare) {
      lease.workspaces.values().forEach(Workspace::close);
    }
    spare.clear();
  }

  /** The workspaces of one batch. */
  final class Lease implements AutoCloseable {
    private final Map<Integer, Workspace> workspaces = new ConcurrentHashMap<>(2 * taggers);

    Workspace workspace(int tagger) {
      return workspaces.computeIfAbsent(tagger, unused -> device.newWorkspace());
    }

    @Override
    public void close() {
      try {
        workspaces.values().forEach(Workspace::reset);
      } finally {
        spare.addFirst(this);
        permits.release();
      }
    }
  }
}
