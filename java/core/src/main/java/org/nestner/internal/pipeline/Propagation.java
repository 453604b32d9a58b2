package org.nestner.internal.pipeline;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;

/**
 * Finds a document's names where a model missed them: at their other occurrences, and as a short
 * form that the text defines in brackets. An occurrence is whole words in the same letter case, and
 * touches none of the model's mentions.
 */
final class Propagation {
  private static final int SHORTEST_NAME = 2;
  private static final int LONGEST_NAME = 64;

  /** One spelling: its best mention, and how often the model found and missed it. */
  private static final class Name {
    final String text;
    final List<Integer> missedAt = new ArrayList<>(0);
    Mention best;
    int found;

    Name(String text, Mention best) {
      this.text = text;
      this.best = best;
    }
  }

  private final String text;
  private final BitSet covered = new BitSet();
  private final Map<String, Name> names = new HashMap<>();

  /** For the hash of a first word, the lengths of the names that start with it. */
  private final long[] lengths;

  private Propagation(String text, int mentions) {
    this.text = text;
    this.lengths = new long[Integer.highestOneBit(16 * mentions)];
  }

  static List<Mention> find(String text, List<Mention> mentions, float minScore) {
    if (mentions.isEmpty()) {
      return List.of();
    }
    Propagation stage = new Propagation(text, mentions.size());
    int outerEnd = 0;
    for (Mention mention : mentions) {
      stage.covered.set(mention.start(), mention.end());
      if (mention.end() > outerEnd && mention.score() >= minScore) {
        stage.learn(mention.text(), mention);
        Acronyms.definedAfter(mention, text).ifPresent(form -> stage.learn(form, mention));
      }
      outerEnd = Math.max(outerEnd, mention.end());
    }
    return stage.names.isEmpty() ? List.of() : stage.search();
  }

  private void learn(String spelling, Mention mention) {
    int length = spelling.length();
    if (length >= SHORTEST_NAME && length <= LONGEST_NAME && isDistinctive(spelling)) {
      Name name = names.computeIfAbsent(spelling, unused -> new Name(spelling, mention));
      name.found++;
      name.best = mention.score() > name.best.score() ? mention : name.best;
      lengths[slot(spelling, 0, endOfWord(spelling, 0))] |= 1L << (length - 1);
    }
  }

  /** Numbers, and short words in lower case, mean something else too often. */
  private static boolean isDistinctive(String spelling) {
    char first = spelling.charAt(0);
    return Character.isUpperCase(first) || (Character.isLetter(first) && spelling.length() > 6);
  }

  private List<Mention> search() {
    List<Name> missed = new ArrayList<>();
    for (int at = 0, end; at < text.length(); at = Math.max(end, at + 1)) {
      end = endOfWord(text, at);
      Name name = end == at || covered.get(at) ? null : longestAt(at, end);
      if (name != null) {
        if (name.missedAt.isEmpty()) {
          missed.add(name);
        }
        name.missedAt.add(at);
        end = at + name.text.length();
      }
    }
    List<Mention> found = new ArrayList<>();
    for (Name name : missed) {
      // A word that is mostly left alone, such as "May" or "It", was a name only once.
      if (name.missedAt.size() <= 2 * name.found + 1 || Acronyms.looksLikeOne(name.text)) {
        name.missedAt.forEach(at -> found.add(copy(name, at)));
      }
    }
    return found;
  }

  private @Nullable Name longestAt(int start, int endOfFirstWord) {
    for (long left = lengths[slot(text, start, endOfFirstWord)];
        left != 0;
        left &= ~Long.highestOneBit(left)) {
      int end = start + Long.SIZE - Long.numberOfLeadingZeros(left);
      Name name =
          end <= text.length() && endOfWord(text, end) == end
              ? names.get(text.substring(start, end))
              : null;
      if (name != null && covered.get(start, end).isEmpty() && !isInAddress(start, end)) {
        return name;
      }
    }
    return null;
  }

  /** Whether it is a part of a mail address, a handle, a link or a path. */
  private boolean isInAddress(int start, int end) {
    return (start > 0 && "@/_.\\".indexOf(text.charAt(start - 1)) >= 0)
        || (end < text.length() && "@_".indexOf(text.charAt(end)) >= 0);
  }

  private int slot(String source, int start, int end) {
    int hash = 0;
    for (int at = start; at < end; at++) {
      hash = 31 * hash + source.charAt(at);
    }
    return (hash ^ (hash >>> 16)) & (lengths.length - 1);
  }

  private static int endOfWord(String source, int start) {
    int end = start;
    while (end < source.length() && Character.isLetterOrDigit(source.charAt(end))) {
      end++;
    }
    return end;
  }

  private static Mention copy(Name name, int start) {
    Mention best = name.best;
    return new Mention(
        start,
        start + name.text.length(),
        best.label(),
        name.text,
        best.score(),
        0,
        best.source(),
        Optional.empty(),
        0,
        best.alternatives(),
        Optional.empty());
  }
}
