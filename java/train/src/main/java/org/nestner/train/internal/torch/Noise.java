package org.nestner.train.internal.torch;

import java.util.SplittableRandom;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Matrix;

/**
 * The randomness of one training step. It is drawn in Java, because libtorch's generator is shared
 * between threads: this way a seed fixes the result, resumed or not.
 */
public final class Noise {
  /** No dropout of any kind, for evaluation. */
  public static final Noise NONE = new Noise(null);

  private final @Nullable SplittableRandom random;

  public Noise(@Nullable SplittableRandom random) {
    this.random = random;
  }

  public boolean happens(double probability) {
    return random != null && random.nextDouble() < probability;
  }

  /** Zeroes whole rows, without rescaling the others. */
  public Tensor dropRows(Tensor input, double probability) {
    return random == null ? input : input.mul(mask((int) input.size(0), 1, probability, 1));
  }

  /** Plain dropout, for a matrix. */
  public Tensor dropout(Tensor input, double probability) {
    if (random == null || probability == 0) {
      return input;
    }
    if (input.is_cuda()) {
      // A mask would take longer to copy than the layer to run; and only one thread uses a GPU.
      torch.manual_seed(random.nextLong());
      return torch.dropout(input, probability, true);
    }
    float kept = (float) (1 / (1 - probability));
    return input.mul(mask((int) input.size(0), (int) input.size(1), probability, kept));
  }

  /** Dropout with one mask for all rows of a sequence. */
  public Tensor variational(Tensor input, Padding sequences, double probability) {
    if (random == null) {
      return input;
    }
    float kept = (float) (1 / (1 - probability));
    Tensor masks = mask(sequences.count(), (int) input.size(1), probability, kept);
    return input.mul(sequences.forEachRow(masks));
  }

  private Tensor mask(int rows, int columns, double probability, float kept) {
    Matrix mask = Matrix.zeros(rows, columns);
    for (int i = 0; i < mask.values().length; i++) {
      mask.values()[i] = happens(probability) ? 0 : kept;
    }
    return Torch.of(mask);
  }
}
