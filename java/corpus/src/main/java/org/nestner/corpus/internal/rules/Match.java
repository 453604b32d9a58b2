package org.nestner.corpus.internal.rules;

/** Where a rule holds. */
record Match(int start, int end, StoredRule rule) {
  Match at(int newStart, int newEnd) {
    return new Match(newStart, newEnd, rule);
  }
}
