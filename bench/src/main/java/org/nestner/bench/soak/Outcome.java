package org.nestner.bench.soak;

/** What a case measured, and whether that is acceptable. */
record Outcome(boolean passed, String figures) {
  /** The JIT and the allocator still take a few more pages late in a run; a leak takes far more. */
  private static final int SETTLING_MEBIBYTES = 24;

  static Outcome levelsOff(long halfway, long end) {
    return new Outcome(
        end - halfway <= SETTLING_MEBIBYTES,
        halfway + " MiB resident halfway, " + end + " at the end");
  }
}
