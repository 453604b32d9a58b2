package org.nestner.train.internal.loop;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.nestner.train.internal.torch.Torch;

/** Runs trainings on threads of their own. If one fails, the others are stopped. */
public final class SideBySide {
  private SideBySide() {}

  public static <T> List<T> run(List<Supplier<T>> jobs) {
    int threadsEach = Math.max(1, Runtime.getRuntime().availableProcessors() / jobs.size());
    ExecutorService pool = Executors.newFixedThreadPool(jobs.size());
    try {
      java.util.concurrent.CompletionService<T> ended =
          new java.util.concurrent.ExecutorCompletionService<>(pool);
      List<Future<T>> futures = new ArrayList<>();
      for (Supplier<T> job : jobs) {
        futures.add(
            ended.submit(
                () -> {
                  Torch.dedicateThread(threadsEach);
                  return job.get();
                }));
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
      throw new CancellationException("Training was interrupted.");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(e.getCause());
    } finally {
      stop(pool);
    }
  }

  /** Waits even if interrupted: a checkpoint may be half written. */
  private static void stop(ExecutorService pool) {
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
