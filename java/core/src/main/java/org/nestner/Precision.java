package org.nestner;

/** The number format of the large weight matrices. Everything else stays in fp32. */
public enum Precision {
  /** 32-bit floats. Every backend has it. */
  FP32,
  /** 16-bit float weights with 32-bit sums. */
  FP16,
  /** 8-bit integer weights and inputs, with a scale for each row. */
  INT8
}
