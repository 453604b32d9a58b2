package org.nestner.internal.model;

/** IEEE 754 half precision, which the JDK has only from version 20. */
public final class Half {
  /** The largest finite value. */
  public static final float MAX_VALUE = 65504;

  private Half() {}

  public static float toFloat(short half) {
    int magnitude = (half & 0x7FFF) << 13;
    // Scaling moves the exponent to float's bias, and gets subnormals right for free.
    float value =
        (half & 0x7C00) == 0x7C00
            ? Float.intBitsToFloat(magnitude | 0x7F800000)
            : Float.intBitsToFloat(magnitude) * 0x1p112f;
    return half < 0 ? -value : value;
  }

  /** Rounds to the nearest value, ties to even; overflows to infinity. */
  public static short fromFloat(float value) {
    int sign = (Float.floatToRawIntBits(value) >>> 16) & 0x8000;
    float magnitude = Math.abs(value);
    if (!(magnitude < 65520)) {
      return (short) (sign | (Float.isNaN(value) ? 0x7E00 : 0x7C00));
    }
    int exponent = Math.max(Math.getExponent(magnitude), -14);
    int significand = (int) Math.rint(Math.scalb(magnitude, 10 - exponent));
    return (short) (sign | (((exponent + 14) << 10) + significand));
  }
}
