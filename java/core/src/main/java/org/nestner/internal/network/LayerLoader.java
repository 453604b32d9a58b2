package org.nestner.internal.network;

import java.util.ArrayList;
import java.util.List;
import org.nestner.Precision;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.LayerNorm;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.model.Weights;
import org.nestner.internal.nesting.TagSet;

/**
 * Moves a model folder's tensors onto a device. Names follow PyTorch's modules.
 *
 * @param precision for the large matrices
 * @param prefix what every tensor name starts with
 */
public record LayerLoader(
    ModelFolder folder, Weights weights, Device device, Precision precision, String prefix) {

  /** A loader for the tensors of a part, such as {@code "lstm."}. */
  public LayerLoader under(String part) {
    return new LayerLoader(folder, weights, device, precision, prefix + part);
  }

  /** A loader for layers that are too small to gain from a lower precision. */
  public LayerLoader exact() {
    return new LayerLoader(folder, weights, device, Precision.FP32, prefix);
  }

  public Matrix matrix(String name, int rows, int columns) {
    return weights.matrix(prefix + name, rows, columns);
  }

  public float[] vector(String name, int length) {
    return weights.vector(prefix + name, length);
  }

  public Dense dense(Matrix matrix, float[] bias) {
    return device.dense(matrix, bias, precision);
  }

  /** An {@code nn.Linear}. */
  public Dense dense(String name, int inputs, int outputs) {
    return dense(matrix(name + ".weight", outputs, inputs), vector(name + ".bias", outputs));
  }

  /** Several {@code nn.Linear} of the same size as one, with their outputs side by side. */
  public Dense fused(List<String> names, int inputs, int outputs) {
    return dense(
        Matrix.stack(
            names.stream().map(name -> matrix(name + ".weight", outputs, inputs)).toList()),
        Matrix.stack(
                names.stream().map(name -> Matrix.row(vector(name + ".bias", outputs))).toList())
            .values());
  }

  /** An {@code nn.LayerNorm}. */
  public LayerNorm norm(String name, int width, double epsilon) {
    return new LayerNorm(
        device.constant(Matrix.row(vector(name + ".weight", width))),
        device.constant(Matrix.row(vector(name + ".bias", width))),
        (float) epsilon);
  }

  /** One layer of an {@code nn.LSTM}, with its input side left to the caller. */
  public LstmLayer lstm(int layer, int inputs, int hidden, Lstm.Directions directions) {
    int gates = Lstm.GATES * hidden;
    List<Matrix> input = new ArrayList<>();
    List<Matrix> recurrent = new ArrayList<>();
    float[] bias = new float[directions.count() * gates];
    for (int direction = 0; direction < directions.count(); direction++) {
      String suffix = LstmLayer.suffix(layer, direction);
      input.add(matrix("weight_ih" + suffix, gates, inputs));
      recurrent.add(matrix("weight_hh" + suffix, gates, hidden));
      float[] inputBias = vector("bias_ih" + suffix, gates);
      float[] recurrentBias = vector("bias_hh" + suffix, gates);
      for (int gate = 0; gate < gates; gate++) {
        bias[direction * gates + gate] = inputBias[gate] + recurrentBias[gate];
      }
    }
    return new LstmLayer(Matrix.stack(input), bias, device.lstm(recurrent, directions, precision));
  }

  /** A CRF that admits only well-formed tag sequences. */
  public Crf crf(String name, TagSet tags) {
    int size = tags.size();
    return device.crf(
        tags.constrain(
            matrix(name + ".transitions", size, size),
            vector(name + ".start", size),
            vector(name + ".end", size)));
  }
}
