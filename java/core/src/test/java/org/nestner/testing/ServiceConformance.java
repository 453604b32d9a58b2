package org.nestner.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Recognizer;
import org.nestner.internal.Limits;

/**
 * What a service relies on, checked on one backend with the frozen model of every kind of network.
 */
public abstract class ServiceConformance {
  private static final String TEXT = "Ada Lovelace cloned the IL-2 gene in London.";
  private static final List<String> AWKWARD =
      List.of(
          "\ufeffHi \u200b\u2764\ufe0f IL-2",
          "😀😀 Ada Lovelace",
          "the Bank of\r\nEngland",
          "Ada met Ada and Ada",
          "a \ud800 London\udc00 \udbff",
          "İstanbul ﬁnal Mu\u0308ller \0 ǅ");

  protected abstract Backend backend();

  @TestFactory
  public Stream<DynamicTest> offsetsIndexTheCallersOwnString() {
    return onEveryNetwork(
        model -> {
          try (Recognizer ner = open(model, 2)) {
            List<List<Mention>> results = ner.recognizeAll(AWKWARD);
            assertThat(results).anyMatch(mentions -> !mentions.isEmpty());
            assertThat(results)
                .zipSatisfy(
                    AWKWARD,
                    (mentions, text) ->
                        assertThat(mentions)
                            .allSatisfy(
                                mention -> {
                                  assertThat(mention.text())
                                      .isNotBlank()
                                      .isEqualTo(text.substring(mention.start(), mention.end()));
                                  assertThat(List.of(mention.start(), mention.end()))
                                      .noneMatch(at -> splitsAPair(text, at));
                                }));
          }
        });
  }

  @TestFactory
  public Stream<DynamicTest> invisiblePrefixShiftsEveryOffsetByItsLength() {
    return onEveryNetwork(
        model -> {
          try (Recognizer ner = open(model, 1)) {
            String prefix = " \r\n\r\n";
            assertThat(
                    ner.recognize(prefix + TEXT).stream()
                        .map(m -> (m.start() - prefix.length()) + m.text()))
                .containsExactlyElementsOf(
                    ner.recognize(TEXT).stream().map(m -> m.start() + m.text()).toList());
          }
        });
  }

  @TestFactory
  public Stream<DynamicTest> emptyInputsKeepTheirPlace() {
    return onEveryNetwork(
        model -> {
          try (Recognizer ner = open(model, 2)) {
            assertThat(ner.recognizeAll(List.of("IL-2 gene", "", " \t", ".")))
                .containsExactly(
                    ner.recognize("IL-2 gene"), List.of(), List.of(), ner.recognize("."));
            assertThat(ner.recognizeAllWords(List.of(List.of(), List.of("", " ", "\u200b"))))
                .containsExactly(List.of(), List.of());
          }
        });
  }

  @TestFactory
  public Stream<DynamicTest> inputPastTheLimitIsRefusedAndTheNextCallWorks() {
    String huge = "a".repeat(Limits.TEXT_LENGTH + 1);
    return onEveryNetwork(
        model -> {
          try (Recognizer ner = open(model, 1)) {
            List<Mention> before = ner.recognize(TEXT);
            assertThatThrownBy(() -> ner.recognizeAll(List.of(TEXT, huge)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("input 1", "16777216");
            assertThatThrownBy(() -> ner.recognizeWords(List.of(huge)))
                .isInstanceOf(IllegalArgumentException.class);
            assertThat(ner.recognize(TEXT)).isEqualTo(before);
          }
        });
  }

  @TestFactory
  public Stream<DynamicTest> callsRacingWithInterruptsAndCloseFinishRightOrThrow() {
    return onEveryNetwork(
        model -> {
          Recognizer ner = open(model, 3);
          List<Mention> expected = ner.recognize(TEXT);
          Semaphore finished = new Semaphore(0);
          List<Throwable> endings = Collections.synchronizedList(new ArrayList<>());
          List<Thread> callers =
              IntStream.range(0, 32)
                  .mapToObj(i -> new Thread(() -> callForever(ner, expected, finished)))
                  .toList();
          for (Thread caller : callers) {
            caller.setUncaughtExceptionHandler(
                (thread, ending) -> {
                  endings.add(ending);
                  finished.release();
                });
            caller.start();
          }
          finished.acquire(32);
          callers.forEach(Thread::interrupt);
          finished.acquire(16);
          ner.close();
          for (Thread caller : callers) {
            caller.join();
          }
          assertThat(endings)
              .hasSize(32)
              .allSatisfy(
                  ending ->
                      assertThat(ending)
                          .isInstanceOf(IllegalStateException.class)
                          .hasMessageContaining("closed"));
        });
  }

  @TestFactory
  public Stream<DynamicTest> idleThreadsSleepAndClosedOnesEnd() {
    return onEveryNetwork(
        model -> {
          Set<Thread> before = Thread.getAllStackTraces().keySet();
          List<Thread> workers;
          try (Recognizer ner = open(model, 3)) {
            ner.recognizeAll(List.of(TEXT, TEXT));
            workers =
                Thread.getAllStackTraces().keySet().stream()
                    .filter(t -> !before.contains(t) && t.getName().startsWith("nestner"))
                    .toList();
            assertThat(workers).hasSize(2);
            // A spinning thread would stay runnable, and this would time out.
            while (!workers.stream()
                .allMatch(worker -> worker.getState() == Thread.State.WAITING)) {
              Thread.sleep(1);
            }
          }
          for (Thread worker : workers) {
            worker.join();
          }
        });
  }

  private static void callForever(Recognizer ner, List<Mention> expected, Semaphore finished) {
    while (true) {
      try {
        assertThat(ner.recognize(TEXT)).isEqualTo(expected);
        finished.release();
      } catch (CancellationException e) {
        assertThat(Thread.interrupted()).as("the interrupt is kept").isTrue();
      }
    }
  }

  private static boolean splitsAPair(String text, int at) {
    return at > 0
        && at < text.length()
        && Character.isSurrogatePair(text.charAt(at - 1), text.charAt(at));
  }

  private Recognizer open(Path model, int threads) {
    return Recognizer.builder(model).backend(backend()).threads(threads).build();
  }

  private interface Check {
    void run(Path model) throws Exception;
  }

  /** A slow backend may leave some out. */
  protected boolean covers(String frozenModel) {
    return true;
  }

  private Stream<DynamicTest> onEveryNetwork(Check check) {
    return TestFiles.frozenModels().stream()
        .filter(model -> covers(model.getFileName().toString()))
        .map(
            model ->
                dynamicTest(
                    model.getFileName().toString(),
                    () ->
                        assertTimeoutPreemptively(
                            Duration.ofMinutes(3), () -> check.run(model), model.toString())));
  }
}
