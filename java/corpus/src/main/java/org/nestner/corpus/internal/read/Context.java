package org.nestner.corpus.internal.read;

import org.nestner.corpus.ReadOptions;
import org.nestner.corpus.internal.Warnings;

/** What every parser is told. */
record Context(ReadOptions options, Warnings warnings) {
  boolean readsMentions() {
    return options.readsAnnotations();
  }

  boolean requiresMentions() {
    return options.requiresAnnotations();
  }

  void warn(String kind, String place) {
    warnings.add(kind, place);
  }

  /** Counts a bad record if the user asked to go on past those, and fails otherwise. */
  void skip(BadRecord bad) {
    if (!options.skipBadLines()) {
      throw bad.withAdvice("--skip-bad-lines goes on without it");
    }
    warnings.add("bad records, skipped", bad.summary());
  }
}
