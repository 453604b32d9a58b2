package org.nestner.bench.soak;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.nestner.Recognizer;
import org.nestner.bench.Child;

/** Repeats something, and prints the resident size halfway and at the end. */
public final class Repetition {
  private static final int CALLERS = 32;

  private Repetition() {}

  /** The arguments are a model, a backend, {@code calls} or {@code loads}, and how many. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Recognizer.Builder builder = Soak.builder(args[0], args[1]);
    int half = Integer.parseInt(args[3]) / 2;
    try (Recognizer shared = builder.build()) {
      for (int round = 0; round < 2; round++) {
        if (args[2].equals("calls")) {
          call(shared, round * half, half);
        } else {
          load(builder, half);
        }
        System.out.print(Child.residentMebibytes(ProcessHandle.current().pid()) + " ");
      }
    }
  }

  /** Calls from many threads, each time with a word that was never seen before. */
  private static void call(Recognizer ner, int first, int count) throws InterruptedException {
    AtomicInteger next = new AtomicInteger(first);
    Runnable caller =
        () -> {
          for (int i = next.getAndIncrement(); i < first + count; i = next.getAndIncrement()) {
            ner.recognize("p" + Integer.toString(i, Character.MAX_RADIX) + " gene");
          }
        };
    List<Thread> callers = Stream.generate(() -> new Thread(caller)).limit(CALLERS).toList();
    for (Thread thread : callers) {
      thread.setUncaughtExceptionHandler(
          (unused, failure) -> {
            System.err.println(failure);
            System.exit(1);
          });
      thread.start();
    }
    for (Thread thread : callers) {
      thread.join();
    }
  }

  private static void load(Recognizer.Builder builder, int count) {
    for (int i = 0; i < count; i++) {
      try (Recognizer ner = builder.build()) {
        ner.recognize("IL-2 gene expression in T cells.");
      }
    }
  }
}
