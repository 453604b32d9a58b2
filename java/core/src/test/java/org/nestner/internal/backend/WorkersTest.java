package org.nestner.internal.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WorkersTest {
  @Test
  void oneThreadMeansTheCallersOwn() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    try (Workers workers = new Workers(1)) {
      workers.runTasks(10, i -> workers.runParts(10, j -> threads.add(Thread.currentThread())));
    }
    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @Test
  void everyThreadJoinsInEvenFromSleep() throws InterruptedException {
    CountDownLatch arrived = new CountDownLatch(4);
    try (Workers workers = new Workers(4)) {
      Thread.sleep(50);
      workers.runTasks(2, i -> workers.runParts(2, j -> meet(arrived)));
    }
    assertThat(arrived.getCount()).isZero();
  }

  @Test
  void nestedJobsFromManyCallersRunEachPartOnce() {
    AtomicLong total = new AtomicLong();
    try (Workers workers = new Workers(3)) {
      IntStream.range(0, 2000)
          .parallel()
          .forEach(
              call ->
                  workers.runTasks(
                      3, i -> workers.runParts(4, j -> total.addAndGet(1L << (4 * i + j)))));
    }
    assertThat(total).hasValue(2000L * 0xFFF);
  }

  @Test
  void failureReachesTheCallerOnlyAfterTheOtherPartsEnded() {
    CountDownLatch started = new CountDownLatch(2);
    AtomicBoolean slowPartEnded = new AtomicBoolean();
    IntConsumer part =
        i -> {
          meet(started);
          if (i == 0) {
            throw new IllegalStateException("part 0");
          }
          LockSupport.parkNanos(20_000_000);
          slowPartEnded.set(true);
        };
    try (Workers workers = new Workers(2)) {
      assertThatThrownBy(() -> workers.runParts(2, part)).hasMessage("part 0");
      assertThat(slowPartEnded).isTrue();
    }
  }

  private static void meet(CountDownLatch latch) {
    latch.countDown();
    try {
      assertThat(latch.await(30, TimeUnit.SECONDS)).isTrue();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void firstTaskRunsOnTheCallingThread() {
    try (Workers workers = new Workers(3)) {
      Thread[] threads = new Thread[2];
      for (int job = 0; job < 2000; job++) {
        workers.runTasks(2, task -> threads[task] = Thread.currentThread());
        assertThat(threads[0]).isSameAs(Thread.currentThread());
      }
    }
  }
}
