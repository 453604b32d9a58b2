package org.nestner.bench.peer;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.nestner.bench.Rig;

/**
 * Runs the scripts of {@code bench/peers}, with the interpreter that {@code bench/compare} made.
 */
public final class Python {
  private Python() {}

  public static void run(String script, Object... arguments) {
    if (start(script, arguments).onExit().join().exitValue() != 0) {
      throw new IllegalStateException(script + " failed");
    }
  }

  static Process start(String script, Object... arguments) {
    List<String> command = new ArrayList<>();
    Collections.addAll(command, System.getenv("NESTNER_BENCH_PYTHON"), "-B");
    command.add(Rig.root().resolve("bench/peers").resolve(script).toString());
    Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
    try {
      return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
