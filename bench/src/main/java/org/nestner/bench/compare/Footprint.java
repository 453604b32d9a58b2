package org.nestner.bench.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.nestner.Precision;
import org.nestner.bench.Child;
import org.nestner.bench.Rig;
import org.nestner.bench.Sentences;
import org.nestner.bench.peer.OnnxGraphs;

/** The resident memory of a JVM that holds one side and has worked with it. */
public final class Footprint {
  private static final String NESTNER = "nestner";

  private Footprint() {}

  /** The arguments are a subject, a precision, and {@code nestner} or ONNX Runtime's tuning. */
  public static void main(String[] args) throws IOException {
    Subject subject = Subject.valueOf(args[0]);
    Precision precision = Precision.valueOf(args[1]);
    Side side;
    if (args[2].equals(NESTNER)) {
      side = Side.nestner(subject, precision, Rig.THREADS);
    } else {
      Side.Tuning tuning =
          new Side.Tuning(Boolean.parseBoolean(args[2]), Integer.parseInt(args[3]));
      side =
          Side.peer(
              subject,
              new OnnxGraphs(subject.onnx(), precision, tuning.parallelOperators()),
              tuning);
    }
    side.time(Workload.inBatches(subject, subject.wordsATurn).calls(0));
    side.time(Workload.oneAtATime(Sentences.BIOMEDICAL.all(), subject.sentencesATurn).calls(0));
    // The heap shrinks in steps, and what loading left in it is not the runtime's.
    for (int i = 0; i < 5; i++) {
      System.gc();
    }
    System.out.print(Child.residentMebibytes(ProcessHandle.current().pid()));
    side.close();
  }

  static long ofNestner(Subject subject, Precision precision) {
    return measure(subject, precision, NESTNER);
  }

  static long ofOnnx(Subject subject, Precision precision, Side.Tuning tuning) {
    return measure(subject, precision, tuning.parallelOperators(), tuning.batchWords());
  }

  private static long measure(Object... args) {
    List<String> flags =
        List.of(
            "-Xms32m", "-Dnestner.root=" + Rig.root(), "-Dnestner.bench.threads=" + Rig.THREADS);
    try (InputStream out = Child.start(flags, Footprint.class, args).getInputStream()) {
      return Long.parseLong(new String(out.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
