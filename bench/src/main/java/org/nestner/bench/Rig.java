package org.nestner.bench;

import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.nestner.Backend;
import org.nestner.Precision;
import org.nestner.internal.Names;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.engine.Backends;

/** One thread on one backend, with seeded inputs. */
public final class Rig implements AutoCloseable {
  /** The length of a typical sentence. */
  public static final int SENTENCE = 27;

  /** The threads that every side of a comparison gets. */
  public static final int THREADS =
      Integer.getInteger(
          "nestner.bench.threads", Math.min(2, Runtime.getRuntime().availableProcessors()));

  public final Device device;
  final Workspace workspace;
  final Precision precision;
  private final SplittableRandom random = new SplittableRandom(1);

  /** Opens an engine such as {@code simd-int8}. */
  public Rig(String engine) {
    device = Backends.provider(backend(engine)).open(new Workers(1));
    workspace = device.newWorkspace();
    precision = precision(engine);
  }

  /** The top of the checkout. */
  public static Path root() {
    return Path.of(System.getProperty("nestner.root", "")).toAbsolutePath();
  }

  static Backend backend(String engine) {
    return Names.parse(Backend.class, engine.substring(0, engine.indexOf('-')));
  }

  static Precision precision(String engine) {
    return Names.parse(Precision.class, engine.substring(engine.indexOf('-') + 1));
  }

  static Sequences sentences(int count) {
    return Sequences.ofLengths(IntStream.range(0, count).map(unused -> SENTENCE).toArray());
  }

  Matrix matrix(int rows, int columns, double bound) {
    Matrix matrix = Matrix.zeros(rows, columns);
    for (int i = 0; i < matrix.values().length; i++) {
      matrix.values()[i] = (float) random.nextDouble(-bound, bound);
    }
    return matrix;
  }

  Tensor tensor(int rows, int columns) {
    return workspace.upload(matrix(rows, columns, 1));
  }

  /** The product of {@code rows x inputs} by {@code inputs x outputs}. */
  Runnable product(int rows, int inputs, int outputs) {
    Tensor input = tensor(rows, inputs);
    Dense dense = device.dense(matrix(outputs, inputs, 0.1), new float[outputs], precision);
    return () -> finish(workspace.linear(input, dense, Activation.NONE));
  }

  void finish(Tensor result) {
    workspace.await();
    result.close();
  }

  @Override
  public void close() {
    workspace.close();
    device.close();
  }
}
