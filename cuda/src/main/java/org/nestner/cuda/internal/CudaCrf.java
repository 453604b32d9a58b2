package org.nestner.cuda.internal;

import java.util.Arrays;
import java.util.List;
import org.nestner.BackendUnavailableException;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;

/** A CRF's scores on the device, laid out as {@code crf_scan.cu} describes. */
record CudaCrf(CrfScores hostScores, long scores, long groups) implements Crf {
  private static final int SCANS = 3;
  private static final int WARP = 32;
  // Two floats a tag must fit the 48 KB of shared memory that every GPU gives a block.
  private static final int MOST_TAGS = 6144;

  static CudaCrf upload(CrfScores scores, WeightStore store) {
    if (scores.tags() > MOST_TAGS) {
      throw new BackendUnavailableException(
          "it decodes up to " + MOST_TAGS + " tags, and the model has " + scores.tags());
    }
    store.expectRowsOf(scores.tags());
    Matrix bothWays =
        Matrix.stack(
            List.of(
                Matrix.row(scores.start()),
                scores.transitions(),
                Matrix.row(scores.end()),
                scores.transitions().transposed()));
    return new CudaCrf(scores, store.add(bothWays.values()), store.add(scores.groups()));
  }

  Decoded run(Tensor emissions, Sequences sequences, DeviceArena arena, DeviceQueue queue) {
    int tags = tags();
    int rows = emissions.rows();
    long input = DeviceTensor.address(emissions);
    // The path and the confidences share a tensor, so that one download brings both.
    int[] words = new int[2 * rows];
    try (DeviceTensor trellis = arena.tensor(SCANS * rows, tags);
        DeviceTensor results = arena.tensor(2, rows)) {
      long path = results.address;
      long confidences = path + DeviceTensor.bytes(1, rows);
      int threads = Math.min(Grid.cover(tags, WARP) * WARP, Kernel.CRF_SCAN.threads());
      Grid scans = new Grid(sequences.count(), SCANS, 1, threads, 2 * tags * Float.BYTES, false);
      queue.launch(
          Kernel.CRF_SCAN,
          scans,
          input,
          scores,
          arena.spans(sequences),
          trellis.address,
          path,
          rows,
          tags);
      Kernel marginals = Kernel.CRF_CONFIDENCE;
      Grid warpARow = marginals.grid(Grid.cover(rows, marginals.threads() / WARP), 1, 1);
      queue.launch(
          marginals, warpARow, input, trellis.address, groups, path, confidences, rows, tags);
      queue.download(path, words);
    }
    Decoded decoded = new Decoded(Arrays.copyOf(words, rows), new float[rows]);
    for (int row = 0; row < rows; row++) {
      decoded.confidences()[row] = Float.intBitsToFloat(words[rows + row]);
    }
    return decoded;
  }
}
