package org.nestner.internal.simd;

import java.util.List;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;

/** A CRF. Threads divide the sequences. */
final class PackedCrf implements Crf {
  /** About what the three sweeps cost for each pair of tags, in multiply-adds of a product. */
  private static final int PAIR_COST = 16;

  private final int level;
  private final CrfScores scores;
  private final int tags;
  private final long packed;

  PackedCrf(int level, CrfScores scores, Arena arena) {
    this.level = level;
    this.scores = scores;
    tags = scores.tags();
    packed = arena.block(Native.crfBytes(level, tags)).address;
    Matrix all =
        Matrix.stack(
            List.of(scores.transitions(), Matrix.row(scores.start()), Matrix.row(scores.end())));
    Native.packCrf(level, all.values(), scores.groups(), tags, packed);
  }

  @Override
  public CrfScores hostScores() {
    return scores;
  }

  Decoded run(Tensor emissions, Sequences sequences, Arena arena, Workers workers) {
    int rows = sequences.rows();
    int count = sequences.count();
    int parts = workers.parts((long) PAIR_COST * rows * tags * tags, count);
    try (Arena.Block bounds = arena.copyOf(sequences.bounds());
        Arena.Block path = arena.block((long) Integer.BYTES * rows);
        Arena.Block confidences = arena.block((long) Float.BYTES * rows);
        Arena.Shares scratch =
            arena.shares(parts, Native.crfScratchBytes(level, tags, sequences.longest()))) {
      workers.runParts(
          parts,
          part ->
              Native.crf(
                  level,
                  packed,
                  tags,
                  NativeTensor.address(emissions),
                  bounds.address,
                  Workers.boundary(count, part, parts),
                  Workers.boundary(count, part + 1, parts),
                  path.address,
                  confidences.address,
                  scratch.of(part)));
      Decoded decoded = new Decoded(new int[rows], new float[rows]);
      Native.read(path.address, decoded.tags(), rows);
      Native.read(confidences.address, decoded.confidences(), rows);
      return decoded;
    }
  }
}
