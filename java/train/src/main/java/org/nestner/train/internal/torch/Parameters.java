package org.nestner.train.internal.torch;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.bytedeco.pytorch.InputArchive;
import org.bytedeco.pytorch.OutputArchive;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.nestner.Precision;
import org.nestner.internal.model.WeightsWriter;

/** A network's weights, under the names that they have in a model folder. */
public final class Parameters {
  private final Map<String, Tensor> tensors;
  private final String prefix;

  public Parameters() {
    this(new LinkedHashMap<>(), "");
  }

  private Parameters(Map<String, Tensor> tensors, String prefix) {
    this.tensors = tensors;
    this.prefix = prefix;
  }

  /** A view in which {@link #get} and the adding methods put a prefix before each name. */
  public Parameters under(String part) {
    return new Parameters(tensors, prefix + part);
  }

  public Tensor get(String name) {
    return requireNonNull(tensors.get(prefix + name), name);
  }

  public void add(String name, float[] values, long... shape) {
    tensors.put(prefix + name, Tensor.create(values, shape).requires_grad_(true));
  }

  /** Adds a parameter drawn evenly from {@code -bound} to {@code bound}. */
  public void addUniform(String name, double bound, SplittableRandom random, long... shape) {
    float[] values = new float[Math.toIntExact(Arrays.stream(shape).reduce(1, (a, b) -> a * b))];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) (bound * (2 * random.nextDouble() - 1));
    }
    add(name, values, shape);
  }

  public TensorVector all() {
    return new TensorVector(tensors.values().toArray(Tensor[]::new));
  }

  /** A copy that takes no gradients. */
  public Parameters copy() {
    Map<String, Tensor> copies = new LinkedHashMap<>();
    tensors.forEach((name, tensor) -> copies.put(name, tensor.detach().clone()));
    return new Parameters(copies, prefix);
  }

  /** Moves every weight a share of the way to the other's; all the way for 1. */
  public void moveTowards(Parameters other, double share) {
    Torch.withoutGradients(
        () -> {
          Scalar weight = new Scalar(share);
          tensors.forEach((name, tensor) -> tensor.lerp_(other.tensors.get(name), weight));
          return this;
        });
  }

  public void save(OutputArchive archive, String role) {
    tensors.forEach((name, tensor) -> archive.write(key(role, name), tensor.detach(), true));
  }

  public void restore(InputArchive archive, String role) {
    tensors.forEach(
        (name, tensor) ->
            Torch.withoutGradients(
                () -> {
                  Tensor saved = new Tensor();
                  archive.read(key(role, name), saved, true);
                  return tensor.copy_(saved).defined();
                }));
  }

  /** Hands every tensor to a writer. The CRF, being tiny and sensitive, stays in fp32. */
  public void export(WeightsWriter writer, String tagger, Precision storage) {
    tensors.forEach(
        (name, tensor) -> {
          int rows = (int) tensor.size(0);
          float[] values = Torch.values(tensor);
          if (tensor.dim() == 1) {
            writer.vector(tagger + name, rows, () -> values);
          } else {
            Precision format = name.startsWith(TorchCrf.PREFIX) ? Precision.FP32 : storage;
            writer.matrix(tagger + name, rows, (int) tensor.size(1), format, () -> values);
          }
        });
  }

  /** An archive's keys may not contain dots. */
  private static String key(String role, String name) {
    return role + "_" + name.replace('.', '_');
  }
}
