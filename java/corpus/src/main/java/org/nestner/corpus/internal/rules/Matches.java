package org.nestner.corpus.internal.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.nestner.NestnerException;
import org.nestner.Source;
import org.nestner.corpus.Rule;

/** Collects the matches in one text, and refuses more than the heap can turn into mentions. */
final class Matches {
  private static final int BYTES_A_MATCH = 512;
  private static final long MOST = Runtime.getRuntime().maxMemory() / BYTES_A_MATCH;

  private final List<Source.Match> all = new ArrayList<>();

  void add(int start, int end, Rule rule) {
    if (all.size() >= MOST) {
      throw new NestnerException(
          "The rules match more than %s times in one text, which is the limit for this heap. Split the text, make the rules narrower, or give Java more memory."
              .formatted(MOST));
    }
    all.add(new Source.Match(start, end, rule.label(), 1, Optional.of(rule.name())));
  }

  List<Source.Match> all() {
    return all;
  }
}
