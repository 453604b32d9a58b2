package org.nestner.cuda.internal;

/**
 * How the memory that the weights leave is divided among batches.
 *
 * @param batches how many may run at once
 * @param words the size of each
 * @param workspaceBytes what one workspace may keep
 */
record BatchPlan(int batches, int words, long workspaceBytes) {
  // Enough for one batch to run while the host prepares and reads others.
  private static final int MOST_BATCHES = 4;
  // The longest window of a sentence, which cannot be split.
  private static final int FEWEST_WORDS = 512;
  // About 300 sentences: one wave of LSTM teams on the largest GPUs.
  private static final int MOST_WORDS = 8192;
  private static final int WORKSPACES_A_BATCH = 2;
  // A few live tensors, rounded up to powers of two, or one with a row for each character.
  private static final int WIDEST_ROWS_A_WORD = 16;

  /** {@code widestRow} is the most floats in a row of any layer's output. */
  static BatchPlan of(long bytes, int widestRow) {
    long batches = Math.max(1, Math.min(bytes / leastBytes(widestRow), MOST_BATCHES));
    long words = bytes / batches / bytesAWord(widestRow);
    return new BatchPlan(
        (int) batches, (int) Math.min(words, MOST_WORDS), bytes / batches / WORKSPACES_A_BATCH);
  }

  static long leastBytes(int widestRow) {
    return FEWEST_WORDS * bytesAWord(widestRow);
  }

  private static long bytesAWord(int widestRow) {
    return (long) WORKSPACES_A_BATCH * WIDEST_ROWS_A_WORD * Float.BYTES * widestRow;
  }
}
