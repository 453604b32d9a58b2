package org.nestner.corpus.internal.rules;

import org.jspecify.annotations.Nullable;

/** One rule as it was stated. */
public record StoredRule(
    String label, String pattern, boolean isRegex, boolean ignoreCase, @Nullable String id) {
  /** What its mentions call it. */
  String name() {
    return id != null ? id : pattern;
  }
}
