package org.nestner.importer.internal.container;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.nestner.importer.internal.Failure;
import org.nestner.internal.model.Safetensors;

/** Reads the calls with which PyTorch and NumPy would rebuild an array. */
record PickledTensors(String name, Failure failure) {
  private static final int MOST_AXES = 32;

  StoredTensor read(Pickled value) {
    Pickled data =
        value.className().startsWith("_rebuild_parameter") ? value.arguments().get(0) : value;
    return switch (data.className()) {
      case "_rebuild_tensor", "_rebuild_tensor_v2" -> torchTensor(data);
      case "_reconstruct" -> numpyArray(data);
      default ->
          throw data.invalid(
              data.isTensor()
                  ? "is made by " + data.className() + "; only plain dense tensors are supported"
                  : "must be a tensor");
    };
  }

  private StoredTensor torchTensor(Pickled call) {
    List<Pickled> arguments = call.arguments();
    Storage storage = arguments.get(0).as(Storage.class, "a storage");
    long[] shape = sizes(arguments.get(2));
    long[] strides = sizes(arguments.get(3));
    if (strides.length != shape.length) {
      throw call.invalid("has " + strides.length + " strides for " + shape.length + " axes");
    }
    try {
      Safetensors.Type type = storage.type();
      if (storage.bytes == null) {
        throw call.invalid("has no data in the file");
      }
      long offset = arguments.get(1).size();
      return new StoredTensor(name, type, shape, strides, storage.bytes, offset, failure);
    } catch (IOException e) {
      throw failure.because(e);
    }
  }

  private StoredTensor numpyArray(Pickled call) {
    List<Pickled> state = call.state().list();
    long[] shape = sizes(state.get(1));
    Pickled dtype = state.get(2);
    String code = dtype.state().list().get(1).string() + dtype.arguments().get(0).string();
    Safetensors.Type type =
        switch (code) {
          case "<f2" -> Safetensors.Type.F16;
          case "<f4" -> Safetensors.Type.F32;
          case "<f8" -> Safetensors.Type.F64;
          default -> throw call.invalid("has the type " + code + ", not <f2, <f4 or <f8");
        };
    boolean columnMajor = state.get(3).bool();
    long[] strides =
        columnMajor
            ? reversed(StoredTensor.rowMajorStrides(reversed(shape)))
            : StoredTensor.rowMajorStrides(shape);
    return new StoredTensor(name, type, shape, strides, state.get(4).blob(), 0, failure);
  }

  private static long[] sizes(Pickled tuple) {
    if (tuple.list().size() > MOST_AXES) {
      throw tuple.invalid("has more than " + MOST_AXES + " axes");
    }
    return tuple.list().stream().mapToLong(Pickled::size).toArray();
  }

  private static long[] reversed(long[] values) {
    return IntStream.range(0, values.length)
        .mapToLong(i -> values[values.length - 1 - i])
        .toArray();
  }
}
