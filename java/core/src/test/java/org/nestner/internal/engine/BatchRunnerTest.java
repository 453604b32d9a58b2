package org.nestner.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.nestner.Backend;
import org.nestner.Options;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.network.Decoding;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.ScoredSpan;
import org.nestner.internal.network.Window;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.Workspaces;
import org.nestner.internal.text.Sentence;

class BatchRunnerTest {
  private static final int WORKSPACES = Runtime.getRuntime().availableProcessors();

  private final List<List<String>> batches = new CopyOnWriteArrayList<>();
  private final Map<String, String> outcomes = new ConcurrentHashMap<>();
  private final Semaphore gate = new Semaphore(0);

  private final Network network =
      new Network() {
        @Override
        public List<List<ScoredSpan>> find(WordBatch batch, Decoding decoding, Workspaces unused) {
          if (batch.words().contains("busy")) {
            gate.acquireUninterruptibly();
          } else {
            batches.add(batch.words());
          }
          if (batch.words().contains("bad")) {
            throw new IllegalStateException("bad");
          }
          return Collections.nCopies(batch.sentences().count(), List.of());
        }

        @Override
        public List<Window> windows(List<String> words) {
          return Window.over(words.size(), 10, 0);
        }

        @Override
        public boolean knows(String word) {
          return false;
        }
      };

  @Test
  void callsThatWaitForAWorkspaceRunAsOneBatch() throws InterruptedException {
    runWhileBusy("a", "b", "c");

    assertThat(batches).containsExactly(List.of("a", "b", "c"));
    assertThat(outcomes.values()).containsOnly("done");
  }

  @Test
  void badCallInASharedBatchFailsAlone() throws InterruptedException {
    runWhileBusy("a", "bad", "c");

    assertThat(outcomes)
        .isEqualTo(Map.of("busy", "done", "a", "done", "bad", "failed", "c", "done"));
  }

  private void runWhileBusy(String... words) throws InterruptedException {
    try (Workers workers = new Workers(1);
        Device device = Backends.provider(Backend.EJML).open(workers);
        BatchRunner runner = new BatchRunner(device, network, workers)) {
      List<String> calls = new ArrayList<>(Collections.nCopies(WORKSPACES, "busy"));
      calls.addAll(List.of(words));
      List<Thread> threads = new ArrayList<>();
      for (String word : calls) {
        Thread thread = new Thread(() -> call(runner, word));
        threads.add(thread);
        thread.start();
        while (thread.getState() != Thread.State.WAITING) {
          Thread.sleep(1);
        }
      }
      // One workspace frees, and the others stay busy until the waiting calls have ended.
      gate.release();
      for (Thread thread : threads.subList(WORKSPACES, threads.size())) {
        thread.join();
      }
      gate.release(WORKSPACES);
      for (Thread thread : threads) {
        thread.join();
      }
    }
  }

  private void call(BatchRunner runner, String word) {
    Sentence sentence = new Sentence(List.of(word), new int[] {0}, new int[] {1});
    Segment segment = new Segment(sentence, network.windows(sentence.words()).get(0));
    try {
      runner.run(List.of(segment), new Decoding(Options.defaults(), null), Thread.currentThread());
      outcomes.put(word, "done");
    } catch (IllegalStateException e) {
      outcomes.put(word, "failed");
    }
  }
}
