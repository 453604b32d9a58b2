package org.nestner.train.internal.loop;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.nestner.internal.Interrupts;
import org.nestner.train.internal.torch.Torch;

/** Threads that do nothing but train. If one job fails, closing stops the others. */
public final class TrainingThreads implements AutoCloseable {
  private final ExecutorService pool;

  /** So many threads, which share the processors between them. */
  public TrainingThreads(int threads) {
    this(threads, Math.max(1, Runtime.getRuntime().availableProcessors() / threads));
  }

  /** So many threads, for each of which libtorch may use {@code processorsEach}. */
  public TrainingThreads(int threads, int processorsEach) {
    pool =
        Executors.newFixedThreadPool(
            threads,
            work ->
                new Thread(
                    () -> {
                      Torch.dedicateThread(processorsEach);
                      work.run();
                    },
                    "nestner-training"));
  }

  public <T> List<T> run(List<Supplier<T>> jobs) {
    try {
      CompletionService<T> ended = new ExecutorCompletionService<>(pool);
      List<Future<T>> futures = new ArrayList<>();
      for (Supplier<T> job : jobs) {
        futures.add(ended.submit(job::get));
      }
      // Taken as they end, so that the first failure is seen at once.
      for (int i = 0; i < jobs.size(); i++) {
        ended.take().get();
      }
      List<T> results = new ArrayList<>();
      for (Future<T> future : futures) {
        results.add(future.get());
      }
      return results;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Interrupts.cancellation();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(e.getCause());
    }
  }

  /** Waits even if interrupted: a checkpoint may be half written. */
  @Override
  public void close() {
    pool.shutdownNow();
    boolean interrupted = Thread.interrupted();
    while (!pool.isTerminated()) {
      try {
        pool.awaitTermination(1, TimeUnit.MINUTES);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
