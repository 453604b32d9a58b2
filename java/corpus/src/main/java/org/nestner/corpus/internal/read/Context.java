package org.nestner.corpus.internal.read;

import org.nestner.corpus.internal.Warnings;

/** What every parser is told. */
record Context(ReadSettings options, MentionNeed need, Warnings warnings) {
  boolean readsMentions() {
    return need != MentionNeed.NONE;
  }

  /** Counts a bad record if the user asked to go on past those, and fails otherwise. */
  void skip(BadRecord bad) {
    if (!options.skipBadLines()) {
      throw bad.withAdvice("--skip-bad-lines goes on without it");
    }
    warnings.add("bad records, skipped", bad.summary());
  }
}
