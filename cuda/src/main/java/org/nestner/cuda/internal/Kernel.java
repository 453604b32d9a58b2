package org.nestner.cuda.internal;

import java.util.List;
import java.util.Locale;

/** The entry points of {@code kernels.cu}, each named like its constant in lower case. */
enum Kernel {
  GATHER(128, "pipi"),
  LINEAR_HALF_TILED(256, "ppppiiii"),
  LINEAR_HALF_SMALL(128, "ppppiiii"),
  LINEAR_HALF_PIPED(256, "ppppiiii"),
  TO_SLABS(256, "ppii"),
  LINEAR_HALF_PATCH(256, "ppppiiii"),
  LINEAR_FLOAT(256, "ppppiiii"),
  LSTM_BLOCK(256, "ppppiii"),
  LSTM_GRID(128, "ppppiiip"),
  LSTM_CLUSTER(128, "ppppiii"),
  LSTM_CLUSTER_ASYNC(128, "ppppiii"),
  LSTM_STEP_HALF(256, "ppppiiipi"),
  LSTM_STEP_FLOAT(256, "ppppiiipi"),
  ADD_LAYER_NORM(128, "pppppif"),
  ATTENTION(128, "pppiifip"),
  ATTENTION_RELATIVE(128, "pppiifip"),
  ROTATE(256, "ppppiii"),
  COMBINE(256, "pppiiif"),
  SPAN_SCORES(128, "pppppiiii"),
  CRF_SCAN(512, "pppppii"),
  CRF_CONFIDENCE(128, "pppppii");

  static final int OLDEST_CAPABILITY = 75;

  private static final int FIRST_CLUSTER_CAPABILITY = 90;

  private final int threads;
  private final String parameters;

  /** {@code parameters} has a letter for each: pointer, int or float. */
  Kernel(int threads, String parameters) {
    this.threads = threads;
    this.parameters = parameters;
  }

  String entryPoint() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The size of a block; only {@link #CRF_SCAN} also takes smaller ones. */
  int threads() {
    return threads;
  }

  int parameterCount() {
    return parameters.length();
  }

  List<Integer> parameterSizes() {
    return parameters.chars().mapToObj(type -> type == 'p' ? Long.BYTES : Integer.BYTES).toList();
  }

  boolean existsOn(int capability) {
    return (this != LSTM_CLUSTER && this != LSTM_CLUSTER_ASYNC)
        || capability >= FIRST_CLUSTER_CAPABILITY;
  }

  Grid grid(int x, int y, int z) {
    return new Grid(x, y, z, threads, 0, this == LSTM_GRID);
  }
}
