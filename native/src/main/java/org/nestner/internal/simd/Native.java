package org.nestner.internal.simd;

import org.bytedeco.javacpp.annotation.Cast;
import org.bytedeco.javacpp.annotation.Const;
import org.bytedeco.javacpp.annotation.CriticalRegion;
import org.bytedeco.javacpp.annotation.Namespace;
import org.bytedeco.javacpp.annotation.NoException;
import org.bytedeco.javacpp.annotation.Platform;

/**
 * The functions of {@code api.h}. They check nothing, and {@link NativeLibrary} must have loaded
 * them. Arrays are read in place, which holds up the garbage collector, so no kernel takes one.
 */
@Platform(include = "api.h", library = "jninestner")
@Namespace("nestner::api")
@NoException
@CriticalRegion
final class Native {
  private Native() {}

  static native long buildHash();

  static native boolean supports(int level);

  static native long calls();

  static native int lanes(int level);

  static native long allocate(long bytes);

  static native void release(long address, long bytes);

  static native void write(long address, @Const float[] values, int count);

  static native void write(long address, @Const int[] values, int count);

  static native void read(long address, float[] values, int count);

  static native void read(long address, int[] values, int count);

  static native void copy(long source, long target, long bytes);

  static native long blockBytes(int level, int format, int inputs);

  static native long stagingBytes(int level, int format, int inputs, int rows);

  static native int linearRows(int level, int format, int inputs);

  static native long lstmScratchBytes(int level, int format, int hidden, int runs);

  static native void packDense(
      int level,
      int format,
      @Const float[] weights,
      @Const float[] bias,
      int inputs,
      int outputs,
      long packed);

  static native void packLstm(
      int level, int format, @Const float[] weights, int hidden, long packed);

  static native void linear(
      int level,
      int format,
      long packed,
      int inputs,
      int outputs,
      int fromBlock,
      int toBlock,
      long input,
      int rows,
      int activation,
      long output,
      long staging,
      @Cast("bool") boolean again);

  static native void lstm(
      int level,
      int format,
      long packed,
      int hidden,
      int fromBlock,
      int toBlock,
      int fromStep,
      int toStep,
      long runs,
      int runCount,
      @Cast("bool") boolean backward,
      long plan,
      int lookups,
      int column,
      long output,
      int outputStride,
      long cells,
      long scratch);

  static native void gather(
      int level, long plan, int lookups, int fromRow, int toRow, long output, int width);

  static native void addLayerNorm(
      int level,
      long input,
      long residual,
      long gain,
      long bias,
      float epsilon,
      int rows,
      int width,
      long output);

  static native long attentionBytes(
      int level, int length, int headWidth, @Cast("bool") boolean relative);

  static native void attention(
      int level,
      long qkv,
      int length,
      int width,
      int headWidth,
      float scale,
      int reach,
      long relative,
      int fromHead,
      int toHead,
      long output,
      long scratch);

  static native void rotate(
      int level, long qkv, long angles, int rows, int width, int headWidth, long output);

  static native void spanScores(
      int level,
      long starts,
      long ends,
      int length,
      int width,
      long labels,
      int count,
      int longest,
      int fromRow,
      int toRow,
      long output);

  static native void combine(
      int level,
      int formula,
      long first,
      long second,
      float limit,
      int rows,
      int width,
      long output);

  static native long crfBytes(int level, int tags);

  static native long crfScratchBytes(int level, int tags, int length);

  static native void packCrf(
      int level, @Const float[] scores, @Const int[] groups, int tags, long packed);

  static native void crf(
      int level,
      long packed,
      int tags,
      long emissions,
      long bounds,
      int from,
      int to,
      long path,
      long confidences,
      long scratch);

  static native double multiplyAddPeak(int level, int format, long rounds);

  static native void readPeak(int level, long block, long bytes, int rounds);
}
