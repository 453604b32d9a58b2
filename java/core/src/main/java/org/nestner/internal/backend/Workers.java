package org.nestner.internal.backend;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one recognizer. The calling thread always works on its own job and idle threads
 * join in, so jobs may nest, and one thread means no helper at all.
 *
 * <p>Kernels last tens of microseconds, less than it takes to wake a thread, so an idle thread
 * spins briefly before it sleeps. That is why this is not a {@code ForkJoinPool}.
 */
public final class Workers implements AutoCloseable {
  private static final long SPIN_NANOS = 200_000;

  /** Multiply-adds below which handing work to another core costs more than it saves. */
  private static final long SMALLEST_SHARE = 400_000;

  private static final int ITEMS_A_TASK = 32;

  private final List<Thread> helpers = new ArrayList<>();
  private final Queue<Job> jobs = new ConcurrentLinkedQueue<>();
  private final Queue<Thread> sleepingHelpers = new ConcurrentLinkedQueue<>();
  private final Queue<Thread> sleepingOwners = new ConcurrentLinkedQueue<>();
  private final AtomicInteger idle = new AtomicInteger();
  private volatile boolean closed;

  /** Starts {@code threads - 1} helpers. */
  public Workers(int threads) {
    for (int i = 1; i < threads; i++) {
      Thread helper = new Thread(() -> helpUntil(() -> closed, true), "nestner-worker-" + i);
      helper.setDaemon(true);
      helpers.add(helper);
    }
    helpers.forEach(Thread::start);
  }

  public int threads() {
    return helpers.size() + 1;
  }

  /**
   * How many parts a kernel of this cost is worth splitting into right now, at most {@code limit}.
   */
  public int parts(long multiplyAdds, int limit) {
    int available = Math.min(threads(), 1 + idle.get());
    return (int) Math.max(1, Math.min(Math.min(available, limit), multiplyAdds / SMALLEST_SHARE));
  }

  /** The first item of a part, when {@code items} are divided evenly into {@code parts}. */
  public static int boundary(int items, int part, int parts) {
    return (int) ((long) items * part / parts);
  }

  /**
   * Runs tasks that may be long or block, the first always on the calling thread. Returns when all
   * have ended; rethrows the first failure.
   */
  public void runTasks(int count, IntConsumer task) {
    run(count, task, false);
  }

  /** Applies a quick function to each item, on several threads if there are many. */
  public <T, R> List<R> map(List<T> items, Function<T, R> function) {
    List<R> results = new ArrayList<>(Collections.nCopies(items.size(), null));
    int tasks = Math.max(1, items.size() / ITEMS_A_TASK);
    List<T> indexed = tasks == 1 ? items : new ArrayList<>(items);
    runTasks(
        tasks,
        task -> {
          for (int i = boundary(items.size(), task, tasks);
              i < boundary(items.size(), task + 1, tasks);
              i++) {
            results.set(i, function.apply(indexed.get(i)));
          }
        });
    return results;
  }

  /** Like {@link #map}, for an action without a result. */
  public <T> void forEach(List<T> items, Consumer<T> action) {
    map(
        items,
        item -> {
          action.accept(item);
          return item;
        });
  }

  /** Like {@link #runTasks}, for the short, non-blocking parts of one kernel. */
  public void runParts(int count, IntConsumer part) {
    run(count, part, true);
  }

  /** Lets the helpers end. No job may be running. */
  @Override
  public void close() {
    closed = true;
    helpers.forEach(LockSupport::unpark);
  }

  private void run(int count, IntConsumer task, boolean brief) {
    if (count <= 1 || helpers.isEmpty()) {
      for (int i = 0; i < count; i++) {
        task.accept(i);
      }
      return;
    }
    Job job = new Job(count, task, brief);
    jobs.add(job);
    int wanted = wake(sleepingHelpers, count - 1);
    if (brief) {
      wake(sleepingOwners, wanted);
    }
    job.run(0);
    job.work();
    jobs.remove(job);
    // Kernels write to memory that the owner frees next, so not even an interrupt may cut this
    // short.
    helpUntil(job::isDone, false);
    job.rethrow();
  }

  /** Wakes up to {@code wanted} threads, and returns how many more are wanted. */
  private static int wake(Queue<Thread> sleepers, int wanted) {
    Thread sleeper;
    while (wanted > 0 && (sleeper = sleepers.poll()) != null) {
      LockSupport.unpark(sleeper);
      wanted--;
    }
    return wanted;
  }

  /** An owner that waits takes only brief jobs: a long one would delay or deadlock its own call. */
  private void helpUntil(BooleanSupplier done, boolean isHelper) {
    Queue<Thread> sleepers = isHelper ? sleepingHelpers : sleepingOwners;
    boolean interrupted = false;
    long idleSince = System.nanoTime();
    idle.incrementAndGet();
    while (!done.getAsBoolean()) {
      Job job = findJob(isHelper);
      if (job != null) {
        help(job);
        idleSince = System.nanoTime();
      } else if (System.nanoTime() - idleSince < SPIN_NANOS) {
        Thread.onSpinWait();
      } else {
        sleepers.add(Thread.currentThread());
        if (!done.getAsBoolean() && findJob(isHelper) == null) {
          interrupted |= Thread.interrupted();
          LockSupport.park(this);
        }
        sleepers.remove(Thread.currentThread());
        idleSince = System.nanoTime();
      }
    }
    idle.decrementAndGet();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * A thread still counts as idle during a brief job. Its owner starts the next kernel the moment
   * that this one ends, and would otherwise find nobody to share it with.
   */
  private void help(Job job) {
    if (job.brief) {
      job.work();
      return;
    }
    idle.decrementAndGet();
    job.work();
    idle.incrementAndGet();
  }

  private @Nullable Job findJob(boolean includeLong) {
    if (jobs.isEmpty()) {
      return null;
    }
    for (Job job : jobs) {
      if ((includeLong || job.brief) && job.next.get() < job.count) {
        return job;
      }
    }
    return null;
  }

  private static final class Job {
    final int count;
    final boolean brief;
    final AtomicInteger next = new AtomicInteger(1);
    private final IntConsumer task;
    private final AtomicInteger finished = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final Thread owner = Thread.currentThread();

    Job(int count, IntConsumer task, boolean brief) {
      this.count = count;
      this.task = task;
      this.brief = brief;
    }

    void work() {
      for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
        run(i);
      }
    }

    void run(int i) {
      try {
        if (failure.get() == null) {
          task.accept(i);
        }
      } catch (RuntimeException | Error e) {
        failure.compareAndSet(null, e);
      }
      if (finished.incrementAndGet() == count && !owner.equals(Thread.currentThread())) {
        LockSupport.unpark(owner);
      }
    }

    boolean isDone() {
      return finished.get() == count;
    }

    void rethrow() {
      Throwable first = failure.get();
      if (first instanceof RuntimeException exception) {
        throw exception;
      }
      if (first instanceof Error error) {
        throw error;
      }
    }
  }
}
