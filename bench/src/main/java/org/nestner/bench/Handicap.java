package org.nestner.bench;

import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Slows a benchmark down on purpose, to show that the guard notices. */
@State(Scope.Benchmark)
public class Handicap {
  @Param("0")
  public int slowdownPercent;

  void run(Runnable work) {
    if (slowdownPercent == 0) {
      work.run();
      return;
    }
    long started = System.nanoTime();
    work.run();
    long allowed = (System.nanoTime() - started) * (100 + slowdownPercent) / 100;
    while (System.nanoTime() - started < allowed) {
      Thread.onSpinWait();
    }
  }
}
