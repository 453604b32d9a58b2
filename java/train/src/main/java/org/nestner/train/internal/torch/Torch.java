package org.nestner.train.internal.torch;

import java.util.Arrays;
import java.util.function.Supplier;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Context;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.nestner.NestnerException;
import org.nestner.internal.backend.Matrix;

/** Loads libtorch, and moves values in and out of it. */
public final class Torch {
  private Torch() {}

  /** Must come before any other use of libtorch. */
  public static void load() {
    // Otherwise JavaCPP throws once the process, tensors included, outgrows the Java heap limit.
    System.setProperty("org.bytedeco.javacpp.maxPhysicalBytes", "0");
    System.setProperty("org.bytedeco.javacpp.maxBytes", "0");
    try {
      Loader.load(torch.class);
    } catch (LinkageError e) {
      throw new NestnerException("Cannot load PyTorch's native library: " + e.getMessage(), e);
    }
  }

  /** Sets up a thread that does nothing but train. */
  public static void dedicateThread(int threads) {
    torch.init_num_threads();
    torch.set_num_threads(threads);
    // Adam's moments for rare words decay into denormals, which are very slow.
    Context.setFlushDenormal(true);
  }

  /** Computes a Java value, freeing every tensor made on the way. */
  @SuppressWarnings("try")
  public static <T> T scoped(Supplier<T> work) {
    try (PointerScope scope = new PointerScope()) {
      return work.get();
    }
  }

  /** Like {@link #scoped}, without recording gradients. */
  @SuppressWarnings("try")
  public static <T> T withoutGradients(Supplier<T> work) {
    try (NoGradGuard guard = new NoGradGuard()) {
      return scoped(work);
    }
  }

  public static Tensor of(Matrix matrix) {
    return Tensor.create(matrix.values(), matrix.rows(), matrix.columns());
  }

  public static Tensor indices(int[] values) {
    return Tensor.create(Arrays.stream(values).asLongStream().toArray());
  }

  public static Tensor sideBySide(Tensor... parts) {
    return torch.cat(new TensorVector(parts), 1);
  }

  public static float[] values(Tensor tensor) {
    return scoped(
        () -> {
          float[] values = new float[Math.toIntExact(tensor.numel())];
          tensor.detach().contiguous().data_ptr_float().get(values);
          return values;
        });
  }
}
