package org.nestner.corpus.internal.read;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.Map;
import org.nestner.OffsetUnit;
import org.nestner.corpus.ReadOptions;
import org.nestner.corpus.internal.Warnings;

/**
 * What every parser is told.
 *
 * @param rivalLeads for each other way to count offsets, how many more mentions have fitted it
 */
record Context(ReadOptions options, Warnings warnings, Map<String, Long> rivalLeads) {
  Context(ReadOptions options, Warnings warnings) {
    this(options, warnings, new HashMap<>());
  }

  OffsetUnit offsets() {
    return requireNonNullElse(options.offsets(), OffsetUnit.CODE_POINTS);
  }

  /** For a tool that counts in this unit, unless the user has named another. */
  Context countingIn(OffsetUnit unit) {
    return options.offsets() == null
        ? new Context(options.offsets(unit), warnings, rivalLeads)
        : this;
  }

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
