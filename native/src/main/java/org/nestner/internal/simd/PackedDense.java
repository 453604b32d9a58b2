package org.nestner.internal.simd;

import java.util.concurrent.atomic.AtomicInteger;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.KernelCodes;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;

/** A linear layer. Threads divide its outputs, so that each reads only its share of the weights. */
final class PackedDense implements Dense {
  // Cores differ in speed from moment to moment, so the last blocks go to whichever is done first.
  private static final int SPARE_ONE_IN = 3;
  private static final int HANDFULS_A_PART = 4;

  private final int level;
  private final int format;
  private final int inputs;
  private final int outputs;
  private final int blocks;
  private final long packed;
  private final long stagingBytes;

  PackedDense(int level, int format, Matrix weights, float[] bias, Arena arena) {
    this.level = level;
    this.format = format;
    inputs = weights.columns();
    outputs = weights.rows();
    blocks = (outputs - 1) / (4 * Native.lanes(level)) + 1;
    packed = arena.block(blocks * Native.blockBytes(level, format, inputs)).address;
    stagingBytes =
        Native.stagingBytes(level, format, inputs, Native.linearRows(level, format, inputs));
    Native.packDense(level, format, weights.values(), bias, inputs, outputs, packed);
  }

  @Override
  public int inputs() {
    return inputs;
  }

  @Override
  public int outputs() {
    return outputs;
  }

  Tensor run(Tensor input, Activation activation, Arena arena, Workers workers) {
    int rows = input.rows();
    Tensor output = arena.tensor(rows, outputs);
    int parts = workers.parts((long) rows * inputs * outputs, blocks);
    int spare = parts > 1 ? blocks / SPARE_ONE_IN : 0;
    int handful = Math.max(1, spare / (HANDFULS_A_PART * parts));
    AtomicInteger nextSpare = new AtomicInteger(blocks - spare);
    try (Arena.Shares staging = arena.shares(parts, stagingBytes)) {
      workers.runParts(
          parts,
          part -> {
            int from = Workers.boundary(blocks - spare, part, parts);
            int to = Workers.boundary(blocks - spare, part + 1, parts);
            for (boolean again = false; from < blocks; again = true) {
              Native.linear(
                  level,
                  format,
                  packed,
                  inputs,
                  outputs,
                  from,
                  to,
                  NativeTensor.address(input),
                  rows,
                  KernelCodes.of(activation),
                  NativeTensor.address(output),
                  staging.of(part),
                  again);
              from = nextSpare.getAndAdd(handful);
              to = Math.min(blocks, from + handful);
            }
          });
    }
    return output;
  }
}
