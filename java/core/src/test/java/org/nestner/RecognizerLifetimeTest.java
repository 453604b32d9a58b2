package org.nestner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.internal.text.Splitter;
import org.nestner.internal.text.StandardSplitter;
import org.nestner.internal.text.flair.FlairSplitter;
import org.nestner.testing.LoadedNetwork;
import org.nestner.testing.RandomModel;
import org.nestner.testing.TestFiles;

@Timeout(600)
class RecognizerLifetimeTest {
  @TempDir Path folder;

  private Recognizer open(int threads) {
    return Recognizer.builder(RandomModel.small().writeTo(folder.resolve("model")))
        .backend(Backend.EJML)
        .threads(threads)
        .build();
  }

  private static boolean isIn(Thread thread, String className) {
    return Stream.of(thread.getStackTrace())
        .anyMatch(frame -> frame.getClassName().endsWith(className));
  }

  @Test
  void callDuringCloseIsRefusedWhileTheEarlierCallStillRuns() throws InterruptedException {
    Recognizer ner = open(1);
    FutureTask<List<Mention>> longCall =
        new FutureTask<>(() -> ner.recognize("The human gene. ".repeat(200_000)));
    Thread caller = new Thread(longCall);
    Thread closer = new Thread(ner::close);
    caller.start();
    while (!isIn(caller, "BatchRunner")) {
      Thread.sleep(1);
    }
    closer.start();
    while (closer.getState() != Thread.State.WAITING) {
      Thread.sleep(1);
    }

    assertThatThrownBy(() -> ner.recognize("gene")).isInstanceOf(IllegalStateException.class);
    assertThat(longCall).isNotDone();
    longCall.cancel(true);
    closer.join();
  }

  @Test
  void droppedRecognizerIsClosedOnceItIsCollected() throws InterruptedException {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    Recognizer[] held = {open(2)};
    held[0].recognizeAll(RandomModel.TEXTS);
    List<Thread> workers =
        Thread.getAllStackTraces().keySet().stream()
            .filter(t -> !before.contains(t) && t.getName().startsWith("nestner"))
            .toList();
    assertThat(workers).hasSize(1);

    held[0] = null;
    for (int tries = 0; tries < 600 && workers.get(0).isAlive(); tries++) {
      System.gc();
      workers.get(0).join(100);
    }
    assertThat(workers.get(0).isAlive()).isFalse();
  }

  @Test
  void everySplitterStopsOnAnInterrupt() {
    Path classifier =
        TestFiles.root().resolve("java/core/src/test/resources/frozen/format-1-token-classifier");
    try (LoadedNetwork network = new LoadedNetwork(classifier, Backend.EJML)) {
      for (Splitter splitter :
          List.of(
              new StandardSplitter(),
              new FlairSplitter(),
              network.network().ownSplitter().orElseThrow())) {
        Thread.currentThread().interrupt();
        Throwable thrown =
            catchThrowable(
                () -> splitter.split("The human gene. ".repeat(100), SentenceSplitting.AUTO));

        assertThat(Thread.interrupted()).isTrue();
        assertThat(thrown).isInstanceOf(CancellationException.class);
      }
    }
  }
}
