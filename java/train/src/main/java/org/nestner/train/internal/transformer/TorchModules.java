package org.nestner.train.internal.transformer;

import java.util.function.Function;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;
import org.nestner.internal.backend.Activation;
import org.nestner.train.internal.torch.Torch;

/** Applies the modules of an encoder, whose tensors {@code weights} finds by name. */
record TorchModules(Function<String, Tensor> weights, double epsilon) {
  static Tensor activate(Tensor input, Activation activation) {
    return switch (activation) {
      case NONE -> input;
      case GELU -> torch.gelu(input, "none");
      case GELU_TANH -> torch.gelu(input, "tanh");
      case RELU -> input.relu();
      case SILU -> torch.silu(input);
      case TANH -> input.tanh();
    };
  }

  Tensor linear(String module, Tensor input) {
    return Torch.linear(input, weights.apply(module + ".weight"), weights.apply(module + ".bias"));
  }

  Tensor norm(String module, Tensor input) {
    return torch.layer_norm(
        input,
        new long[] {input.size(-1)},
        new TensorOptional(weights.apply(module + ".weight")),
        new TensorOptional(weights.apply(module + ".bias")),
        epsilon,
        true);
  }
}
