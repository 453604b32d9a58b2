package org.nestner.internal.engine;

import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.function.ObjIntConsumer;
import org.nestner.internal.Interrupts;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.network.Workspaces;

/**
 * Lends the workspaces of one batch at a time. Their number is bounded, which bounds memory; extra
 * callers wait in turn.
 */
final class WorkspacePool implements AutoCloseable {
  private final Device device;
  private final Workers workers;
  private final Semaphore permits;
  private final Deque<Lease> spare = new ConcurrentLinkedDeque<>();

  WorkspacePool(Device device, Workers workers) {
    this.device = device;
    this.workers = workers;
    // Callers bring their own threads, so even threads(1) may have a call on every processor.
    int callers = Math.max(workers.threads(), Runtime.getRuntime().availableProcessors());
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
  final class Lease implements Workspaces, AutoCloseable {
    private final Map<Integer, Workspace> workspaces = new ConcurrentHashMap<>(4);

    @Override
    public Workspace main() {
      return workspace(0);
    }

    @Override
    public void runTasks(int count, ObjIntConsumer<Workspace> task) {
      Thread owner = Thread.currentThread();
      workers.runTasks(
          count,
          index -> {
            // Tasks that take turns on one thread share its memory, which is then warm in cache.
            boolean shares = !device.queuesWork() && owner.equals(Thread.currentThread());
            task.accept(workspace(shares ? 0 : index), index);
          });
    }

    private Workspace workspace(int index) {
      return workspaces.computeIfAbsent(index, unused -> device.newWorkspace());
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
