package org.nestner.bench.soak;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.nestner.Mention;
import org.nestner.Recognizer;

/** Runs each awkward shape of text at one size, and prints the time and the heap that it took. */
public final class HugeInput {
  private HugeInput() {}

  /** The arguments are a model, a backend and the size in characters. */
  public static void main(String[] args) {
    int size = Integer.parseInt(args[2]);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    try (Recognizer ner = Soak.builder(args[0], args[1]).threads(1).build()) {
      long nanos = threads.getCurrentThreadCpuTime();
      long bytes = threads.getCurrentThreadAllocatedBytes();
      check(ner, "the human IL 2 gene of London ", size);
      check(ner, "x", size / 10);
      check(ner, "e\u0301\u0323", size / 10);
      check(ner, ".", size / 10);
      check(ner, "Ada\n", size / 10);
      check(ner, " ", size);
      System.out.println(
          (threads.getCurrentThreadCpuTime() - nanos)
              + " "
              + (threads.getCurrentThreadAllocatedBytes() - bytes));
    }
  }

  private static void check(Recognizer ner, String unit, int size) {
    String text = unit.repeat(size / unit.length());
    for (Mention mention : ner.recognize(text)) {
      if (!text.startsWith(mention.text(), mention.start())) {
        throw new IllegalStateException("An offset is shifted: " + mention);
      }
    }
  }
}
