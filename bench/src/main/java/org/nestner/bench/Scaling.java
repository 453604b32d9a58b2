package org.nestner.bench;

import java.util.List;
import org.nestner.Recognizer;

/** The command behind {@code bench/run scaling}: two threads against one, on one long document. */
public final class Scaling {
  private static final int SENTENCES = 10_000;

  private Scaling() {}

  /** The argument, if any, is how many seconds to measure for. */
  public static void main(String[] args) {
    double seconds = args.length > 0 ? Double.parseDouble(args[0]) : 15;
    String text = String.join(" ", Sentences.EVERYDAY.take(SENTENCES));
    try (Recognizer one = Recognizer.builder().threads(1).build();
        Recognizer two = Recognizer.builder().threads(2).build()) {
      // The first run only lets the JIT settle.
      Duel.run(() -> two.recognize(text), () -> one.recognize(text), seconds);
      Duel duel = Duel.run(() -> two.recognize(text), () -> one.recognize(text), seconds);
      int words = Sentences.words(List.of(text));
      System.out.printf(
          "%s words: two threads are %s times as fast as one; %.0f and %.0f words a second%n",
          words, duel.ratio(1, "%.2f"), words / duel.first(), words / duel.second());
    }
  }
}
