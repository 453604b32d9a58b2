package org.nestner.importer.internal.container;

import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.model.Safetensors;

/** The flat array that one or more tensors are views of. */
final class Storage {
  private static final Map<String, Safetensors.Type> TYPES =
      Map.of(
          "FloatStorage", Safetensors.Type.F32,
          "HalfStorage", Safetensors.Type.F16,
          "BFloat16Storage", Safetensors.Type.BF16,
          "DoubleStorage", Safetensors.Type.F64,
          "LongStorage", Safetensors.Type.I64,
          "IntStorage", Safetensors.Type.I32,
          "ShortStorage", Safetensors.Type.I16,
          "CharStorage", Safetensors.Type.I8,
          "ByteStorage", Safetensors.Type.U8,
          "BoolStorage", Safetensors.Type.BOOL);

  final String className;
  final long count;

  /** Null until the data is found: the older container puts it after the pickle. */
  @Nullable Bytes bytes;

  Storage(String className, long count) {
    this.className = className;
    this.count = count;
  }

  Safetensors.Type type() throws IOException {
    Safetensors.Type type = TYPES.get(className);
    if (type == null) {
      throw new IOException(
          "it holds a torch."
              + className
              + "; only plain fp16, bf16, fp32, fp64, integer and bool tensors are supported");
    }
    return type;
  }
}
