package org.nestner.train.internal.teacher;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.nestner.train.internal.data.Example;

/** Tells sentences that say, in part, what some others do. Case and spacing play no part. */
final class Overlap {
  private static final int RUN_WORDS = 10;

  private final Set<List<String>> runs = new HashSet<>();

  Overlap(List<Example> others) {
    others.forEach(example -> runs.addAll(runsOf(example)));
  }

  boolean includes(Example example) {
    return runsOf(example).stream().anyMatch(runs::contains);
  }

  /** A short sentence is one run. */
  private static List<List<String>> runsOf(Example example) {
    List<String> words =
        example.words().stream()
            .filter(word -> Character.isLetterOrDigit(word.codePointAt(0)))
            .map(word -> word.toLowerCase(Locale.ROOT))
            .toList();
    int length = Math.min(RUN_WORDS, words.size());
    return IntStream.rangeClosed(0, words.size() - length)
        .mapToObj(from -> words.subList(from, from + length))
        .toList();
  }
}
