package org.nestner.bench.compare;

import java.util.List;
import org.nestner.Precision;
import org.nestner.bench.Rig;
import org.nestner.bench.peer.Python;
import org.nestner.internal.Names;

/** What has a scale of its own in ONNX Runtime's int8 graphs. */
enum Scales {
  /** The faster choice. Without VNNI its weights have seven bits, too few for some networks. */
  MATRIX,
  CHANNEL;

  /** Writes the subject's graphs, in both precisions. */
  void export(Subject subject) {
    Python.run("export_onnx.py", subject.model(), subject.onnx(), Names.of(this));
  }

  /** Keeps graphs that were exported with {@link #MATRIX} if they agree, or else replaces them. */
  static Scales fastestThatAgrees(Subject subject, List<String> texts) {
    if (exportAgrees(subject, texts)) {
      return MATRIX;
    }
    CHANNEL.export(subject);
    return CHANNEL;
  }

  private static boolean exportAgrees(Subject subject, List<String> texts) {
    try (Side reference = Side.nestner(subject, Precision.FP32, Rig.THREADS);
        OnnxTrials onnx = new OnnxTrials(subject, Precision.INT8)) {
      return onnx.threadings().stream()
          .allMatch(side -> Agreement.of(reference, side, texts).holds(subject, Precision.INT8));
    }
  }
}
