package org.nestner.train.internal.torch;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.bytedeco.pytorch.Device;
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
  private final String device;

  public Parameters() {
    this(Torch.CPU);
  }

  /** Keeps its tensors on a device, by libtorch's name for it. */
  public Parameters(String device) {
    this(new LinkedHashMap<>(), "", device);
  }

  private Parameters(Map<String, Tensor> tensors, String prefix, String device) {
    this.device = device;
    this.tensors = tensors;
    this.prefix = prefix;
  }

  /** A view in which {@link #get} and the adding methods put a prefix before each name. */
  public Parameters under(String part) {
    return new Parameters(tensors, prefix + part, device);
  }

  /** The same tensors, without those whose full names fail a test. */
  public Parameters only(Predicate<String> wanted) {
    Map<String, Tensor> kept = new LinkedHashMap<>(tensors);
    kept.keySet().removeIf(wanted.negate());
    return new Parameters(kept, prefix, device);
  }

  /** The full names of all tensors. */
  public List<String> names() {
    return List.copyOf(tensors.keySet());
  }

  /** Moves a tensor to where the parameters are. */
  public Tensor place(Tensor tensor) {
    return device.equals(Torch.CPU) ? tensor : tensor.to(new Device(device), tensor.scalar_type());
  }

  public Tensor get(String name) {
    return requireNonNull(tensors.get(prefix + name), name);
  }

  public void add(String name, float[] values, long... shape) {
    tensors.put(prefix + name, place(Torch.of(values, shape)).requires_grad_(true));
  }

  public void remove(String name) {
    tensors.remove(prefix + name);
  }

  /** Adds a parameter drawn evenly from {@code -bound} to {@code bound}. */
  public void addUniform(String name, double bound, SplittableRandom random, long... shape) {
    float[] values = new float[Math.toIntExact(Arrays.stream(shape).reduce(1, (a, b) -> a * b))];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) (bound * (2 * random.nextDouble() - 1));
    }
    add(name, values, shape);
  }

  /** Overwrites a tensor's values. */
  public void set(String name, float[] values) {
    Torch.withoutGradients(() -> get(name).copy_(Torch.of(values).view_as(get(name))).defined());
  }

  public TensorVector all() {
    return new TensorVector(tensors.values().toArray(Tensor[]::new));
  }

  /** A copy that takes no gradients. */
  public Parameters copy() {
    Map<String, Tensor> copies = new LinkedHashMap<>();
    tensors.forEach((name, tensor) -> copies.put(name, tensor.detach().clone()));
    return new Parameters(copies, prefix, device);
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
            boolean isCrf = ("." + name).contains("." + TorchCrf.PREFIX);
            Precision format = isCrf ? Precision.FP32 : storage;
            writer.matrix(tagger + name, rows, (int) tensor.size(1), format, () -> values);
          }
        });
  }

  /** An archive's keys may not contain dots. */
  private static String key(String role, String name) {
    return role + "_" + name.replace('.', '_');
  }
}
