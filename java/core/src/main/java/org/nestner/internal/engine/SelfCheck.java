package org.nestner.internal.engine;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.nestner.BackendUnavailableException;
import org.nestner.NestnerException;
import org.nestner.Precision;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Attention;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Formula;
import org.nestner.internal.backend.LayerNorm;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.ejml.EjmlProvider;

/** Runs a small network with every operation on a device and in pure Java, and compares them. */
public final class SelfCheck {
  private static final int WIDTH = 24;
  // Sizes on both sides of those at which a backend may change kernels.
  private static final int[] HIDDEN_SIZES = {12, 72};
  private static final int[][] BATCHES = {{7, 1, 4}, {30, 25, 20, 20, 15, 10, 5, 3, 2, 1}};
  private static final int TAGS = 5;
  private static final int TABLE_ROWS = 11;
  // Far above the rounding of fp16, and far below what a wrong index does.
  private static final float TOLERANCE = 0.02f;

  private SelfCheck() {}

  /** Throws {@link BackendUnavailableException} unless the device agrees. */
  public static void run(Device device, Precision precision) {
    try (Workers workers = new Workers(1);
        Device reference = new EjmlProvider().open(workers)) {
      for (int i = 0; i < BATCHES.length; i++) {
        Sequences batch = Sequences.ofLengths(BATCHES[i]);
        compare(
            new Probe(device, precision).outputs(batch, HIDDEN_SIZES[i]),
            new Probe(reference, Precision.FP32).outputs(batch, HIDDEN_SIZES[i]));
      }
    } catch (BackendUnavailableException e) {
      throw e;
    } catch (NestnerException e) {
      String reason = e.getMessage() == null ? e.toString() : e.getMessage();
      throw new BackendUnavailableException(
          "it failed its self-check (" + reason.replaceFirst("\\.$", "") + ")", e);
    }
  }

  private static void compare(Map<String, float[]> found, Map<String, float[]> expected) {
    expected.forEach(
        (operation, wanted) -> {
          float[] values = Objects.requireNonNull(found.get(operation));
          for (int i = 0; i < wanted.length; i++) {
            // Written so that NaN fails.
            if (!(Math.abs(values[i] - wanted[i]) <= TOLERANCE)) {
              throw new BackendUnavailableException(
                  "it failed its self-check (%s gave %s, and the CPU %s)"
                      .formatted(operation, values[i], wanted[i]));
            }
          }
        });
  }

  /** The network on one device. Every probe draws the same weights. */
  private static final class Probe {
    private final SplittableRandom random = new SplittableRandom(1);
    private final Device device;
    private final Precision precision;

    Probe(Device device, Precision precision) {
      this.device = device;
      this.precision = precision;
    }

    /** The result of each operation, in order. */
    Map<String, float[]> outputs(Sequences batch, int hidden) {
      Map<String, float[]> outputs = new LinkedHashMap<>();
      try (Workspace work = device.newWorkspace()) {
        BiConsumer<String, Tensor> keep =
            (name, tensor) -> outputs.put(name, work.download(tensor).values());
        RowLists rows = RowLists.single(random.ints(batch.rows(), 0, TABLE_ROWS).toArray());
        Tensor words = work.gather(List.of(Lookup.of(constant(TABLE_ROWS), rows)));
        keep.accept("gather", words);
        Tensor qkv = work.linear(words, dense(WIDTH, 3 * WIDTH), Activation.GELU);
        keep.accept("linear", qkv);
        Tensor attended = work.attention(qkv, Attention.plain(2, WIDTH), batch);
        keep.accept("attention", attended);
        Tensor angles = device.constant(uniform(batch.longest(), WIDTH / 2, 1));
        keep.accept("rotation", work.rotate(qkv, angles, batch));
        Tensor distances = device.constant(uniform(2 * batch.longest() - 1, 2 * WIDTH, 1));
        keep.accept(
            "relative attention", work.attention(qkv, new Attention(2, 0.2f, 9, distances), batch));
        Tensor labels = device.constant(uniform(2 * batch.count(), WIDTH + 1, 0.2));
        keep.accept("span scores", work.spanScores(attended, words, labels, 3, batch));
        keep.accept("product", work.combine(Formula.PRODUCT, attended, words));
        Tensor normed =
            work.addLayerNorm(attended, words, new LayerNorm(constant(1), constant(1), 1e-5f));
        keep.accept("layer norm", normed);
        Tensor gates = work.linear(normed, dense(WIDTH, 2 * Lstm.GATES * hidden), Activation.NONE);
        keep.accept("wide linear", gates);
        List<Matrix> recurrent =
            List.of(weights(hidden, Lstm.GATES * hidden), weights(hidden, Lstm.GATES * hidden));
        keep.accept(
            "LSTM",
            work.lstm(gates, device.lstm(recurrent, Lstm.Directions.BOTH, precision), batch));
        // Exact emissions, because rounding could turn a near tie into another path.
        Decoded decoded = work.crf(work.upload(uniform(batch.rows(), TAGS, 2)), crf(), batch);
        float[] path = new float[batch.rows()];
        for (int row = 0; row < path.length; row++) {
          path[row] = decoded.tags()[row];
        }
        outputs.put("Viterbi", path);
        outputs.put("forward-backward", decoded.confidences());
      }
      return outputs;
    }

    private Tensor constant(int rows) {
      return device.constant(uniform(rows, WIDTH, 1));
    }

    private Dense dense(int inputs, int outputs) {
      return device.dense(weights(inputs, outputs), uniform(1, outputs, 1).values(), precision);
    }

    private Crf crf() {
      int[] groups = IntStream.range(0, TAGS).map(tag -> tag / 2).toArray();
      return device.crf(
          new CrfScores(
              uniform(TAGS, TAGS, 1),
              uniform(1, TAGS, 1).values(),
              uniform(1, TAGS, 1).values(),
              groups));
    }

    private Matrix weights(int inputs, int outputs) {
      return uniform(outputs, inputs, 2 / Math.sqrt(inputs));
    }

    private Matrix uniform(int rows, int columns, double bound) {
      Matrix matrix = Matrix.zeros(rows, columns);
      for (int i = 0; i < matrix.values().length; i++) {
        matrix.values()[i] = (float) random.nextDouble(-bound, bound);
      }
      return matrix;
    }
  }
}
