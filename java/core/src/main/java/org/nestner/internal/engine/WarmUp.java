package org.nestner.internal.engine;

import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Exercises a recognizer until the JIT has compiled its hot path and its workspaces have grown. */
public final class WarmUp {
  private static final String TEXT =
      "Dr. Ada Lovelace of the Bank of England measured IL-2 gene expression in human T cells.";
  private static final int CALLS = 500;
  private static final int BATCH_TEXTS = 32;
  private static final long BUDGET_NANOS = 1_000_000_000;

  private WarmUp() {}

  public static void run(Consumer<List<String>> recognize) {
    long started = System.nanoTime();
    recognize.accept(Collections.nCopies(BATCH_TEXTS, TEXT));
    for (int call = 0; call < CALLS && System.nanoTime() - started < BUDGET_NANOS; call++) {
      recognize.accept(List.of(TEXT));
    }
  }
}
