package org.nestner.train.internal.embed;

import io.jhdf.HdfFile;
import io.jhdf.api.Dataset;
import io.jhdf.exceptions.HdfException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.nestner.ModelException;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.network.embed.ElmoConfig;

/** Rearranges ELMo's HDF5 file, which has TensorFlow's layout, as {@link ElmoConfig} wants it. */
final class ElmoWeights {
  /** TensorFlow orders the gates input, cell, forget, output. */
  private static final List<Integer> GATE_ORDER = List.of(0, 2, 1, 3);

  private final Path path;
  private final HdfFile file;
  private final ElmoConfig config;
  private final ModelPart part;

  private ElmoWeights(Path path, HdfFile file, ElmoConfig config, ModelPart part) {
    this.path = path;
    this.file = file;
    this.config = config;
    this.part = part;
  }

  static void copy(Path path, ElmoConfig config, ModelPart part) {
    if (!Files.isRegularFile(path)) {
      throw failure(path, "no such file");
    }
    try (HdfFile file = new HdfFile(path)) {
      ElmoWeights weights = new ElmoWeights(path, file, config, part);
      weights.copyWords();
      for (int i = 0; i < 2 * config.layers(); i++) {
        weights.copyCell(i / 2, i % 2);
      }
    } catch (HdfException e) {
      throw failure(
          path,
          "it is damaged, or is not the HDF5 file that the options describe ("
              + e.getMessage()
              + ")");
    }
  }

  private void copyWords() {
    int width = config.characterWidth();
    int features = config.features();
    // The first row stands for no character.
    add(
        ElmoConfig.CHARACTERS,
        Matrix.stack(
            List.of(
                Matrix.zeros(1, width), read("char_embed", ElmoConfig.CHARACTER_ROWS - 1, width))));
    for (int i = 0; i < config.filters().size(); i++) {
      ElmoConfig.Filter filter = config.filters().get(i);
      addLinear(
          ElmoConfig.convolution(i),
          transposed(read("CNN/W_cnn_" + i, 1, filter.width(), width, filter.count())),
          read("CNN/b_cnn_" + i, filter.count()));
    }
    for (int i = 0; i < config.highways(); i++) {
      String layer = "CNN_high_" + i;
      // TensorFlow's gate lets the transformed value through, and AllenNLP's the input.
      addLinear(
          ElmoConfig.highway(i),
          Matrix.stack(
              List.of(
                  transposed(read(layer + "/W_transform", features, features)),
                  negated(transposed(read(layer + "/W_carry", features, features))))),
          Matrix.stack(
              List.of(
                  read(layer + "/b_transform", features),
                  negated(read(layer + "/b_carry", features)))));
    }
    addLinear(
        ElmoConfig.PROJECTION,
        transposed(read("CNN_proj/W_proj", features, config.state())),
        read("CNN_proj/b_proj", config.state()));
  }

  private void copyCell(int layer, int direction) {
    String group = "RNN_" + direction + "/RNN/MultiRNNCell/Cell" + layer + "/LSTMCell/";
    String name = ElmoConfig.cell(layer, direction == 1);
    int state = config.state();
    int cells = config.cells();
    Matrix both = read(group + "W_0", 2 * state, Lstm.GATES * cells);
    Matrix bias = inOurGateOrder(transposed(read(group + "B", Lstm.GATES * cells)));
    // TensorFlow adds this to the forget gate as it runs.
    IntStream.range(cells, 2 * cells).forEach(i -> bias.values()[i]++);
    add(name + "input_linearity.weight", inOurGateOrder(transposed(rows(both, 0, state))));
    addLinear(name + "state_linearity", inOurGateOrder(transposed(rows(both, state, state))), bias);
    add(name + "state_projection.weight", transposed(read(group + "W_P_0", cells, state)));
  }

  /** A dataset of this shape, with its last axis as the columns. */
  private Matrix read(String name, int... shape) {
    Dataset dataset = file.getDatasetByPath(name);
    if (!Arrays.equals(dataset.getDimensions(), shape)
        || !(dataset.getDataFlat() instanceof float[] values)) {
      throw failure(
          path,
          "%s has the shape %s, but the options call for fp32 values in %s"
              .formatted(name, Arrays.toString(dataset.getDimensions()), Arrays.toString(shape)));
    }
    int columns = shape[shape.length - 1];
    return new Matrix(values.length / columns, columns, values);
  }

  private void addLinear(String name, Matrix weight, Matrix bias) {
    add(name + ".weight", weight);
    part.values(name + ".bias", List.of(weight.rows()), bias.values());
  }

  private void add(String name, Matrix matrix) {
    part.values(name, List.of(matrix.rows(), matrix.columns()), matrix.values());
  }

  private Matrix inOurGateOrder(Matrix gates) {
    return Matrix.stack(
        GATE_ORDER.stream()
            .map(gate -> rows(gates, gate * config.cells(), config.cells()))
            .toList());
  }

  private static Matrix rows(Matrix matrix, int first, int count) {
    return new Matrix(
        count,
        matrix.columns(),
        Arrays.copyOfRange(
            matrix.values(), first * matrix.columns(), (first + count) * matrix.columns()));
  }

  private static Matrix transposed(Matrix matrix) {
    Matrix result = Matrix.zeros(matrix.columns(), matrix.rows());
    for (int i = 0; i < result.values().length; i++) {
      result.values()[i] = matrix.get(i % matrix.rows(), i / matrix.rows());
    }
    return result;
  }

  private static Matrix negated(Matrix matrix) {
    for (int i = 0; i < matrix.values().length; i++) {
      matrix.values()[i] *= -1;
    }
    return matrix;
  }

  private static ModelException failure(Path path, String problem) {
    return new ModelException("Cannot read " + path + ": " + problem + ".");
  }
}
