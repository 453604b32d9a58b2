package org.nestner.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.nestner.Precision;
import org.nestner.internal.Names;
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
import org.nestner.internal.nesting.Scheme;
import org.nestner.internal.nesting.TagSet;

/**
 * The one suite that every backend passes: each operation at odd sizes against {@link Reference}. A
 * backend with its own memory gives targets that put guard zones around every block and fill new
 * blocks with NaN.
 */
public abstract class BackendConformance {
  private static final int THREADS = 3;

  /** A backend at one instruction level and precision. */
  public record Target(String name, Precision precision, Function<Workers, Device> opener) {}

  protected abstract List<Target> targets();

  /** Whether a sequence's bits are promised not to depend on its batch or on the threads. */
  protected boolean isBatchIndependent() {
    return true;
  }

  @TestFactory
  public Stream<DynamicTest> gatherConcatenatesSumsAndPools() {
    return cases(
        List.of(new int[] {1, 1}, new int[] {7, 13}, new int[] {33, 100}, new int[] {150, 2051}),
        (trial, size) -> {
          int rows = size[0];
          int width = size[1];
          Matrix table = trial.uniform(11, width + 3, 1);
          Tensor constant = trial.device().constant(table);
          RowLists single = RowLists.single(trial.random().ints(rows, 0, table.rows()).toArray());
          List<Lookup> lookups =
              List.of(
                  new Lookup(constant, single, 3, width, 0),
                  new Lookup(
                      trial.upload(table), lists(trial, rows, table.rows(), false), 0, width, 0),
                  new Lookup(constant, lists(trial, rows, table.rows(), true), 1, width, width + 2),
                  new Lookup(constant, single, 0, 2, width - 1));
          double[][] expected = new double[rows][2 * width + 2];
          lookups.forEach(lookup -> addRows(lookup, table, expected));
          trial.expect(trial.workspace().gather(lookups), expected, 1e-6);
        });
  }

  @TestFactory
  public Stream<DynamicTest> copyChangesOnlyItsOwnRows() {
    // The rows, their width, the first row that they replace, and the target's rows.
    return cases(
        List.of(new int[] {1, 1, 0, 1}, new int[] {3, 13, 2, 7}, new int[] {5, 1031, 4, 9}),
        (trial, size) -> {
          Matrix rows = trial.uniform(size[0], size[1], 1);
          Matrix table = trial.uniform(size[3], size[1], 1);
          Tensor target = trial.device().constant(table);
          trial.workspace().copy(trial.upload(rows), target, size[2]);
          double[][] expected = Reference.of(table);
          System.arraycopy(Reference.of(rows), 0, expected, size[2], size[0]);
          trial.expect(target, expected, 0);
        });
  }

  @TestFactory
  public Stream<DynamicTest> linearMatchesReference() {
    List<int[]> sizes = new ArrayList<>();
    for (int rows = 1; rows <= 17; rows++) {
      sizes.add(new int[] {rows, 3 + 5 * rows, 150 - 7 * rows});
    }
    Collections.addAll(
        sizes,
        new int[] {1, 1, 1},
        new int[] {27, 512, 129},
        new int[] {3, 1100, 64},
        new int[] {211, 37, 270});
    return cases(
        sizes,
        (trial, size) -> {
          Matrix input = trial.uniform(size[0], size[1], 1);
          Matrix weights = trial.uniform(size[2], size[1], 1);
          float[] bias = trial.uniform(1, size[2], 1).values();
          Dense dense = trial.device().dense(weights, bias, trial.precision());
          // About six deviations of one term's rounding error; errors add up like a random walk.
          double tolerance = trial.byPrecision(2e-6, 1.5e-3, 3.5e-2) * Math.sqrt(size[1]);
          for (Activation activation : Activation.values()) {
            trial.expect(
                trial.workspace().linear(trial.upload(input), dense, activation),
                Reference.linear(input, weights, bias, activation),
                tolerance);
          }
        });
  }

  @TestFactory
  public Stream<DynamicTest> linearDoesNotSaturateWhenEveryTermIsExtreme() {
    return cases(
        List.of(new int[] {64}, new int[] {1031}),
        (trial, size) -> {
          int[][] signs = {{1, 1}, {-1, -1}, {1, -1}, {0, 0}, {1, 0}};
          Matrix extremes = Matrix.zeros(signs.length, size[0]);
          for (int i = 0; i < extremes.values().length; i++) {
            extremes.values()[i] = signs[i / size[0]][i % size[0] % 2];
          }
          float[] bias = new float[signs.length];
          Dense dense = trial.device().dense(extremes, bias, trial.precision());
          trial.expect(
              trial.workspace().linear(trial.upload(extremes), dense, Activation.NONE),
              Reference.linear(extremes, extremes, bias, Activation.NONE),
              trial.byPrecision(0, 0, 0.02) * size[0]);
        });
  }

  @TestFactory
  public Stream<DynamicTest> lstmMatchesReference() {
    // The hidden size, then the lengths.
    List<int[]> sizes =
        List.of(
            new int[] {1, 1},
            new int[] {3, 2, 5},
            new int[] {16, 4, 4, 1},
            new int[] {17, 60},
            new int[] {50, 3, 9, 1, 7, 7, 2, 11, 4, 1, 6, 8, 5, 3, 2, 10, 1, 2, 3, 4},
            new int[] {256, 5, 3},
            new int[] {523, 3, 2});
    return cases(
        sizes,
        (trial, size) -> {
          int hidden = size[0];
          Sequences sequences = Sequences.ofLengths(Arrays.copyOfRange(size, 1, size.length));
          for (Lstm.Directions directions : Lstm.Directions.values()) {
            List<Matrix> recurrent = recurrent(trial, hidden, directions);
            Matrix gates = trial.uniform(sequences.rows(), directions.count() * 4 * hidden, 3);
            Lstm lstm = trial.device().lstm(recurrent, directions, trial.precision());
            trial.expect(
                trial.workspace().lstm(trial.upload(gates), lstm, sequences),
                Reference.lstm(gates, recurrent, directions, sequences),
                trial.byPrecision(5e-6, 2e-3, 3e-2));
          }
        });
  }

  @TestFactory
  public Stream<DynamicTest> lstmOfSumMatchesReference() {
    // The hidden size, then the lengths.
    return cases(
        List.of(new int[] {1, 1}, new int[] {19, 4, 1, 6}, new int[] {67, 3, 5}),
        (trial, size) -> {
          Sequences sequences = Sequences.ofLengths(Arrays.copyOfRange(size, 1, size.length));
          int rows = sequences.rows();
          int width = 8 * size[0];
          Matrix table = trial.uniform(5, width + 3, 1);
          List<Lookup> terms =
              List.of(
                  new Lookup(trial.upload(table), lists(trial, rows, 5, false), 3, width, 0),
                  new Lookup(
                      trial.device().constant(table), lists(trial, rows, 5, false), 0, width, 0));
          List<Matrix> recurrent = recurrent(trial, size[0], Lstm.Directions.BOTH);
          Lstm lstm = trial.device().lstm(recurrent, Lstm.Directions.BOTH, trial.precision());
          Matrix gates = trial.workspace().download(trial.workspace().gather(terms));
          trial.expect(
              trial.workspace().lstmOfSum(terms, lstm, sequences),
              Reference.lstm(gates, recurrent, Lstm.Directions.BOTH, sequences),
              trial.byPrecision(5e-6, 2e-3, 3e-2));
        });
  }

  @TestFactory
  public Stream<DynamicTest> lstmSurvivesSaturatedGates() {
    return cases(
        List.<int[]>of(new int[] {19, 120}),
        (trial, size) -> {
          Sequences sequences = Sequences.ofLengths(size[1]);
          List<Matrix> recurrent = recurrent(trial, size[0], Lstm.Directions.FORWARD);
          Matrix gates = Matrix.zeros(size[1], 4 * size[0]);
          for (int i = 0; i < gates.values().length; i++) {
            // The first unit's gates are all open, so its cell grows without bound.
            gates.values()[i] = i % size[0] == 0 || trial.random().nextBoolean() ? 1e4f : -1e30f;
          }
          Lstm lstm = trial.device().lstm(recurrent, Lstm.Directions.FORWARD, trial.precision());
          trial.expect(
              trial.workspace().lstm(trial.upload(gates), lstm, sequences),
              Reference.lstm(gates, recurrent, Lstm.Directions.FORWARD, sequences),
              trial.byPrecision(5e-6, 2e-3, 5e-6));
        });
  }

  @TestFactory
  public Stream<DynamicTest> addLayerNormMatchesReference() {
    return cases(
        List.of(new int[] {1, 1}, new int[] {3, 7}, new int[] {5, 64}, new int[] {19, 771}),
        (trial, size) -> {
          Matrix input = trial.uniform(size[0], size[1], 3);
          Matrix residual = trial.uniform(size[0], size[1], 3);
          Matrix gain = trial.uniform(1, size[1], 2);
          Matrix bias = trial.uniform(1, size[1], 1);
          LayerNorm norm =
              new LayerNorm(trial.device().constant(gain), trial.device().constant(bias), 1e-5f);
          double[][] sum = Reference.of(input);
          trial.expect(
              trial.workspace().addLayerNorm(trial.upload(input), null, norm),
              Reference.layerNorm(sum, gain, bias, 1e-5),
              5e-6);
          addRows(
              Lookup.of(
                  trial.upload(residual), RowLists.single(IntStream.range(0, size[0]).toArray())),
              residual,
              sum);
          trial.expect(
              trial.workspace().addLayerNorm(trial.upload(input), trial.upload(residual), norm),
              Reference.layerNorm(sum, gain, bias, 1e-5),
              5e-6);
        });
  }

  @TestFactory
  public Stream<DynamicTest> attentionMatchesReference() {
    // The heads, their width, then the lengths.
    List<int[]> sizes =
        List.of(
            new int[] {1, 1, 1},
            new int[] {3, 5, 2, 7, 1},
            new int[] {2, 32, 33, 16},
            new int[] {2, 64, 70},
            new int[] {1, 75, 131, 3});
    return cases(
        sizes,
        (trial, size) -> {
          Sequences sequences = Sequences.ofLengths(Arrays.copyOfRange(size, 2, size.length));
          Matrix qkv = trial.uniform(sequences.rows(), 3 * size[0] * size[1], 2);
          int width = size[0] * size[1];
          Matrix distances = trial.uniform(2 * sequences.longest() - 1, 2 * width, 1);
          Tensor relative = trial.device().constant(distances);
          float scale = (float) (1 / Math.sqrt(3 * size[1]));
          for (Attention how :
              List.of(
                  Attention.plain(size[0], width),
                  new Attention(size[0], scale, 0, null),
                  new Attention(size[0], scale, 35, null),
                  new Attention(size[0], scale, Attention.EVERYWHERE, relative),
                  new Attention(size[0], scale, 4, relative))) {
            trial.expect(
                trial.workspace().attention(trial.upload(qkv), how, sequences),
                Reference.attention(qkv, how, distances, sequences),
                trial.byPrecision(1e-5, 5e-3, 1e-5));
          }
        });
  }

  @TestFactory
  public Stream<DynamicTest> rotateMatchesReference() {
    // The heads, their width, then the lengths.
    return cases(
        List.of(new int[] {1, 2, 1}, new int[] {3, 10, 2, 7, 1}, new int[] {5, 70, 150, 3, 40}),
        (trial, size) -> {
          Sequences sequences = Sequences.ofLengths(Arrays.copyOfRange(size, 2, size.length));
          Matrix qkv = trial.uniform(sequences.rows(), 3 * size[0] * size[1], 2);
          Matrix angles = trial.uniform(sequences.longest(), size[1], 1);
          trial.expect(
              trial
                  .workspace()
                  .rotate(trial.upload(qkv), trial.device().constant(angles), sequences),
              Reference.rotate(qkv, angles, sequences),
              1e-6);
        });
  }

  @TestFactory
  public Stream<DynamicTest> spanScoresMatchReference() {
    // The width, the labels, the longest span, then the lengths.
    return cases(
        List.of(
            new int[] {1, 1, 1, 1}, new int[] {37, 7, 4, 2, 9, 1}, new int[] {131, 11, 12, 5, 29}),
        (trial, size) -> {
          Sequences sequences = Sequences.ofLengths(Arrays.copyOfRange(size, 3, size.length));
          Matrix starts = trial.uniform(sequences.rows(), size[0], 1);
          Matrix ends = trial.uniform(sequences.rows(), size[0], 1);
          Matrix labels = trial.uniform(sequences.count() * size[1], size[0] + 1, 0.3);
          trial.expect(
              trial
                  .workspace()
                  .spanScores(
                      trial.upload(starts),
                      trial.upload(ends),
                      trial.upload(labels),
                      size[2],
                      sequences),
              Reference.spanScores(starts, ends, labels, size[2], sequences),
              1e-5);
        });
  }

  @TestFactory
  public Stream<DynamicTest> combineMatchesReference() {
    return cases(
        List.of(new int[] {1, 1}, new int[] {3, 37}, new int[] {29, 515}),
        (trial, size) -> {
          for (Formula formula : Formula.values()) {
            Matrix first = trial.uniform(size[0], formula.parts() * size[1], 4);
            Matrix second = trial.uniform(size[0], size[1], 2);
            for (float limit : new float[] {0.75f, Float.POSITIVE_INFINITY}) {
              trial.expect(
                  trial
                      .workspace()
                      .combine(formula, trial.upload(first), trial.upload(second), limit),
                  Reference.combine(formula, first, second, limit),
                  3e-6);
            }
          }
        });
  }

  @TestFactory
  public Stream<DynamicTest> crfMatchesEnumerationOfAllPaths() {
    // The scheme (0 for none), the labels or tags, the size of the scores, then the lengths.
    List<int[]> sizes =
        List.of(
            new int[] {0, 1, 2, 3},
            new int[] {0, 2, 2, 9, 1, 4},
            new int[] {0, 17, 2, 3, 2},
            new int[] {1, 1, 2, 7, 1, 5},
            new int[] {1, 5, 2, 4, 1},
            new int[] {2, 2, 2, 4, 1, 2, 3},
            new int[] {2, 2, 200, 4, 4, 4, 3, 3, 3, 2, 1});
    return cases(
        sizes,
        (trial, size) -> {
          CrfScores scores = crfScores(trial, size[0], size[1]);
          Sequences sequences = Sequences.ofLengths(Arrays.copyOfRange(size, 3, size.length));
          Matrix emissions = trial.uniform(sequences.rows(), scores.tags(), size[2]);
          Decoded found = decode(trial, emissions, scores, sequences);
          for (int s = 0; s < sequences.count(); s++) {
            int start = sequences.start(s);
            expect(
                found,
                start,
                Reference.enumerate(emissions, start, sequences.length(s), scores),
                1e-5 * size[2]);
          }
        });
  }

  @TestFactory
  public Stream<DynamicTest> crfMatchesFloat64OnLongSequencesAndManyTags() {
    return cases(
        List.of(new int[] {2, 5, 1500, 2}, new int[] {1, 16, 40, 77, 5}, new int[] {2, 113, 6, 3}),
        (trial, size) -> {
          CrfScores scores = crfScores(trial, size[0], size[1]);
          Sequences sequences = Sequences.ofLengths(Arrays.copyOfRange(size, 2, size.length));
          Matrix emissions = trial.uniform(sequences.rows(), scores.tags(), 8);
          Decoded found = decode(trial, emissions, scores, sequences);
          for (int s = 0; s < sequences.count(); s++) {
            int start = sequences.start(s);
            expect(
                found, start, Reference.crf(emissions, start, sequences.length(s), scores), 5e-5);
          }
        });
  }

  @TestFactory
  public Stream<DynamicTest> crfKeepsTagsInRangeWhenEmissionsAreNotNumbers() {
    return cases(
        List.<int[]>of(new int[] {2, 5}),
        (trial, size) -> {
          CrfScores scores = crfScores(trial, size[0], size[1]);
          for (float bad :
              new float[] {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY}) {
            Matrix emissions = Matrix.zeros(6, scores.tags());
            Arrays.fill(emissions.values(), bad);
            assertThat(
                    Arrays.stream(decode(trial, emissions, scores, Sequences.ofLengths(6)).tags()))
                .allMatch(tag -> tag >= 0 && tag < scores.tags());
          }
        });
  }

  @TestFactory
  public Stream<DynamicTest> sequenceGetsTheSameBitsAloneAndInABatch() {
    List<int[]> sizes = isBatchIndependent() ? List.of(new int[] {21}, new int[] {128}) : List.of();
    return cases(
        sizes,
        (trial, size) -> {
          int hidden = size[0];
          Device device = trial.device();
          Workspace workspace = trial.workspace();
          Dense dense =
              device.dense(
                  trial.uniform(8 * hidden, 67, 0.2), new float[8 * hidden], trial.precision());
          Lstm lstm =
              device.lstm(
                  recurrent(trial, hidden, Lstm.Directions.BOTH),
                  Lstm.Directions.BOTH,
                  trial.precision());
          Dense output =
              device.dense(trial.uniform(21, 2 * hidden, 1), new float[21], trial.precision());
          Crf crf = device.crf(crfScores(trial, 2, 5));
          BiFunction<Matrix, Sequences, float[]> network =
              (input, bounds) -> {
                Tensor gates = workspace.linear(workspace.upload(input), dense, Activation.GELU);
                Tensor states = workspace.lstm(gates, lstm, bounds);
                return workspace
                    .crf(workspace.linear(states, output, Activation.NONE), crf, bounds)
                    .confidences();
              };
          Sequences batch = Sequences.ofLengths(trial.random().ints(23, 1, 15).toArray());
          List<Matrix> inputs =
              IntStream.range(0, batch.count())
                  .mapToObj(s -> trial.uniform(batch.length(s), 67, 1))
                  .toList();
          float[] together = network.apply(Matrix.stack(inputs), batch);
          for (int s = 0; s < batch.count(); s++) {
            assertThat(network.apply(inputs.get(s), Sequences.ofLengths(batch.length(s))))
                .containsExactly(Arrays.copyOfRange(together, batch.start(s), batch.end(s)));
          }
        });
  }

  private Stream<DynamicTest> cases(List<int[]> sizes, BiConsumer<Trial, int[]> check) {
    return targets().stream()
        .flatMap(
            target ->
                sizes.stream()
                    .map(
                        size -> {
                          String name =
                              target.name()
                                  + " "
                                  + Names.of(target.precision())
                                  + " "
                                  + Arrays.toString(size);
                          return dynamicTest(
                              name, () -> run(name, target, trial -> check.accept(trial, size)));
                        }));
  }

  private static void run(String name, Target target, Consumer<Trial> check) {
    try (Workers workers = new Workers(THREADS);
        Device device = target.opener().apply(workers);
        Workspace workspace = device.newWorkspace()) {
      check.accept(
          new Trial(device, workspace, target.precision(), new SplittableRandom(Trial.SEED)));
    } catch (AssertionError e) {
      throw new AssertionError(
          name + ": " + e.getMessage() + "; repeat with -Dtests.seed=" + Trial.SEED, e);
    }
  }

  private static RowLists lists(Trial trial, int rows, int sourceRows, boolean mean) {
    int[] offsets = new int[rows + 1];
    Arrays.setAll(offsets, row -> row == 0 ? 0 : offsets[row - 1] + trial.random().nextInt(4));
    return new RowLists(offsets, trial.random().ints(offsets[rows], 0, sourceRows).toArray(), mean);
  }

  private static void addRows(Lookup lookup, Matrix source, double[][] into) {
    RowLists lists = lookup.rows();
    for (int row = 0; row < into.length; row++) {
      int count = lists.offsets()[row + 1] - lists.offsets()[row];
      for (int i = lists.offsets()[row]; i < lists.offsets()[row + 1]; i++) {
        for (int j = 0; j < lookup.width(); j++) {
          double value = source.get(lists.indices()[i], lookup.sourceColumn() + j);
          into[row][lookup.column() + j] += lists.mean() ? value / count : value;
        }
      }
    }
  }

  private static List<Matrix> recurrent(Trial trial, int hidden, Lstm.Directions directions) {
    return IntStream.range(0, directions.count())
        .mapToObj(unused -> trial.uniform(4 * hidden, hidden, 1.5 / Math.sqrt(hidden)))
        .toList();
  }

  private static CrfScores crfScores(Trial trial, int scheme, int count) {
    TagSet tagSet = new TagSet(scheme == 1 ? Scheme.BIO : Scheme.BIOES, count);
    int tags = scheme == 0 ? count : tagSet.size();
    Matrix moves = trial.uniform(tags, tags, 2);
    float[] start = trial.uniform(1, tags, 2).values();
    float[] end = trial.uniform(1, tags, 2).values();
    return scheme == 0
        ? new CrfScores(moves, start, end, IntStream.range(0, tags).toArray())
        : tagSet.constrain(moves, start, end);
  }

  private static Decoded decode(
      Trial trial, Matrix emissions, CrfScores scores, Sequences sequences) {
    return trial.workspace().crf(trial.upload(emissions), trial.device().crf(scores), sequences);
  }

  private static void expect(Decoded found, int start, Decoded expected, double tolerance) {
    int end = start + expected.tags().length;
    assertThat(Arrays.copyOfRange(found.tags(), start, end)).containsExactly(expected.tags());
    for (int row = start; row < end; row++) {
      assertThat(found.confidences()[row])
          .isCloseTo(expected.confidences()[row - start], within((float) tolerance));
    }
  }
}
