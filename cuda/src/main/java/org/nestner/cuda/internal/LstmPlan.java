package org.nestner.cuda.internal;

import org.jspecify.annotations.Nullable;

/**
 * Which kernel runs an LSTM layer, and on how much of the GPU. See {@code lstm_team.cuh}.
 *
 * @param units the hidden size, padded as the kernel needs
 * @param teamBlocks the blocks that hold one direction's weights; 0 for a kernel that takes one
 *     step
 * @param mostTeams for each direction: as many as can be resident, since each reads the weights
 */
record LstmPlan(Kernel kernel, int units, int teamBlocks, int mostTeams) {
  static final int TEAM_SEQUENCES = 16;
  private static final int BLOCK_UNITS = 64;
  private static final int TEAM_UNITS = 256;
  private static final int TEAM_BLOCKS = 8;
  // What the registers of a multiprocessor have room for.
  private static final int RESIDENT_BLOCKS = 2;

  static LstmPlan of(
      int hidden,
      int directions,
      boolean halves,
      @Nullable Kernel onClusters,
      int multiprocessors) {
    if (!halves) {
      return new LstmPlan(Kernel.LSTM_STEP_FLOAT, hidden, 0, 0);
    }
    int blocks = Grid.cover(RESIDENT_BLOCKS * multiprocessors, directions);
    if (hidden <= BLOCK_UNITS) {
      return new LstmPlan(Kernel.LSTM_BLOCK, BLOCK_UNITS, 1, blocks);
    }
    if (hidden <= TEAM_UNITS && onClusters != null && blocks >= TEAM_BLOCKS) {
      return new LstmPlan(onClusters, TEAM_UNITS, TEAM_BLOCKS, blocks / TEAM_BLOCKS);
    }
    // A cooperative launch must be resident, so it counts on only one block a multiprocessor.
    // That also leaves room for the other tagger's.
    int teams = multiprocessors / directions / TEAM_BLOCKS;
    if (hidden <= TEAM_UNITS && teams > 0) {
      return new LstmPlan(Kernel.LSTM_GRID, TEAM_UNITS, TEAM_BLOCKS, teams);
    }
    return new LstmPlan(Kernel.LSTM_STEP_HALF, hidden, 0, 0);
  }

  /** The sentences that all teams take at once. One more would start a nearly empty round. */
  int wave() {
    return teamBlocks > 1 ? mostTeams * TEAM_SEQUENCES : Integer.MAX_VALUE;
  }

  boolean isPersistent() {
    return teamBlocks > 0;
  }
}
