package org.nestner.train.internal.torch;

import java.util.Arrays;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.openblas.global.openblas_nolapack;
import org.bytedeco.pytorch.Context;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.TensorOptions;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.ScalarType;
import org.nestner.NestnerException;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;

/** Loads libtorch, and moves values in and out of it. */
public final class Torch {
  static final String CPU = "cpu";

  /**
   * Exiting frees libtorch's libraries, which crashes a thread that is still inside them. So on
   * Ctrl-C the running steps end first, and no other begins.
   */
  private static final ReadWriteLock EXIT = new ReentrantReadWriteLock(true);

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(EXIT.writeLock()::lock, "nestner-exit"));
  }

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

  /** The first GPU if libtorch's CUDA build is on the class path and finds one. */
  public static String fastestDevice() {
    return torch.cuda_is_available() ? "cuda" : CPU;
  }

  /** Sets up a thread that does nothing but train. */
  public static void dedicateThread(int threads) {
    torch.init_num_threads();
    torch.set_num_threads(threads);
    // OpenBLAS has a pool of its own, and two pools spend most of their time spinning against each
    // other.
    openblas_nolapack.blas_set_num_threads(1);
    // Adam's moments for rare words decay into denormals, which are very slow.
    Context.setFlushDenormal(true);
  }

  /** Computes a Java value, freeing every tensor made on the way. */
  @SuppressWarnings("try")
  public static <T> T scoped(Supplier<T> work) {
    EXIT.readLock().lock();
    try (PointerScope scope = new PointerScope()) {
      return work.get();
    } finally {
      EXIT.readLock().unlock();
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
    return of(matrix.values(), matrix.rows(), matrix.columns());
  }

  /**
   * A copy of the values; a vector if no shape is given. JavaCPP's {@code Tensor.create} calls
   * {@code sun.misc.Unsafe}, which new JDKs warn of and will refuse.
   */
  public static Tensor of(float[] values, long... shape) {
    return filled(ScalarType.Float, values.length, shape, to -> to.data_ptr_float().put(values));
  }

  public static Tensor of(long[] values, long... shape) {
    return filled(ScalarType.Long, values.length, shape, to -> to.data_ptr_long().put(values));
  }

  public static Tensor of(double[] values, long... shape) {
    return filled(ScalarType.Double, values.length, shape, to -> to.data_ptr_double().put(values));
  }

  private static Tensor filled(ScalarType type, int count, long[] shape, Consumer<Tensor> fill) {
    Tensor tensor =
        torch.empty(shape.length == 0 ? new long[] {count} : shape, new TensorOptions(type), null);
    if (tensor.numel() != count) {
      throw new IllegalArgumentException(count + " values do not fill " + Arrays.toString(shape));
    }
    if (count > 0) {
      fill.accept(tensor);
    }
    return tensor;
  }

  public static Tensor indices(int[] values) {
    return of(Arrays.stream(values).asLongStream().toArray());
  }

  /** Moves a tensor made on the host to the device of another. */
  public static Tensor beside(Tensor other, Tensor host) {
    return other.is_cuda() ? host.to(other.device(), host.scalar_type()) : host;
  }

  public static Tensor rows(Tensor source, int[] rows) {
    return source.index_select(0, beside(source, indices(rows)));
  }

  /** The engine's gather: for each list, the sum or the mean of those rows. */
  public static Tensor gather(Tensor source, RowLists lists) {
    int[] owners = new int[lists.indices().length];
    float[] shares = new float[lists.count()];
    for (int list = 0; list < lists.count(); list++) {
      int from = lists.offsets()[list];
      int to = lists.offsets()[list + 1];
      Arrays.fill(owners, from, to, list);
      shares[list] = lists.mean() ? 1f / Math.max(1, to - from) : 1;
    }
    Tensor zeros = source.new_zeros(lists.count(), source.size(1));
    if (owners.length == 0) {
      return zeros;
    }
    return zeros
        .index_add(0, beside(source, indices(owners)), rows(source, lists.indices()))
        .mul(beside(source, of(shares, shares.length, 1)));
  }

  /** A large linear layer. oneDNN shares libtorch's threads, which OpenBLAS does not. */
  public static Tensor linear(Tensor input, Tensor weight, Tensor bias) {
    return input.is_cuda() || !Context.hasMKLDNN()
        ? torch.linear(input, weight, new TensorOptional(bias))
        : torch.mkldnn_linear(input.to_mkldnn(), weight, new TensorOptional(bias)).to_dense();
  }

  public static Tensor sideBySide(Tensor... parts) {
    return torch.cat(new TensorVector(parts), 1);
  }

  public static float[] values(Tensor tensor) {
    return scoped(
        () -> {
          float[] values = new float[Math.toIntExact(tensor.numel())];
          tensor.detach().cpu().contiguous().data_ptr_float().get(values);
          return values;
        });
  }
}
