package org.nestner.internal.nesting;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Sequences;

/** The loop of both papers: tag, show the tagger what it found, and stop when nothing is new. */
public final class Iteration {
  /** Depth has no limit in the architecture; this only stops a model that never settles. */
  public static final int RUNAWAY_PASSES = 64;

  private Iteration() {}

  /**
   * Runs one tagger over a batch. A sentence leaves the batch as soon as it converges.
   *
   * @param maxPasses the caller's limit, or empty to run until convergence
   */
  public static List<History> run(
      Function<Pass, Decoded> tagger, Sequences batch, TagSet tags, OptionalInt maxPasses) {
    List<History> histories = new ArrayList<>(batch.count());
    int[] active = new int[batch.count()];
    for (int i = 0; i < active.length; i++) {
      histories.add(new History());
      active[i] = i;
    }
    for (int left = maxPasses.orElse(RUNAWAY_PASSES); left > 0 && active.length > 0; left--) {
      Pass pass = Pass.of(batch, histories, active);
      active = stillGrowing(pass, tagger.apply(pass), tags);
    }
    if (active.length > 0 && maxPasses.isEmpty()) {
      System.getLogger("org.nestner")
          .log(
              System.Logger.Level.WARNING,
              "The model still found new mentions after {0} passes, so it was stopped there.",
              RUNAWAY_PASSES);
    }
    return histories;
  }

  private static int[] stillGrowing(Pass pass, Decoded decoded, TagSet tags) {
    int[] growing = new int[pass.members().length];
    int count = 0;
    for (int i = 0; i < growing.length; i++) {
      Sequences sentences = pass.sentences();
      if (pass.histories().get(i).add(tags, decoded, sentences.start(i), sentences.end(i))) {
        growing[count++] = pass.members()[i];
      }
    }
    return Arrays.copyOf(growing, count);
  }
}
