package org.nestner.redact.internal.hide;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The original of each pseudonym, and the search for pseudonyms in a text. Thread-safe. */
final class Originals {
  private final NavigableMap<String, String> byPseudonym = new ConcurrentSkipListMap<>();

  /** Spares most positions of a text the search. */
  private final Set<Character> initials = ConcurrentHashMap.newKeySet();

  void put(String pseudonym, String original) {
    initials.add(pseudonym.charAt(0));
    byPseudonym.put(pseudonym, original);
  }

  boolean has(String pseudonym) {
    return byPseudonym.containsKey(pseudonym);
  }

  /**
   * What stands at a position of a text.
   *
   * @param entry the longest pseudonym there that no letter or digit follows, with its original
   * @param open whether more text could change that
   */
  record Match(Map.@Nullable Entry<String, String> entry, boolean open) {}

  Match at(CharSequence text, int start) {
    if (!initials.contains(text.charAt(start))) {
      return new Match(null, false);
    }
    Map.Entry<String, String> longest = null;
    for (int end = start + 1; end <= text.length(); end++) {
      String prefix = text.subSequence(start, end).toString();
      Map.Entry<String, String> next = byPseudonym.ceilingEntry(prefix);
      if (next == null || !next.getKey().startsWith(prefix)) {
        return new Match(longest, false);
      }
      if (next.getKey().length() == prefix.length()
          && (end == text.length() || !continuesWord(text.charAt(end)))) {
        longest = next;
      }
    }
    return new Match(longest, true);
  }

  /** Only ASCII does, since Chinese and Japanese follow a placeholder with no space. */
  static boolean continuesWord(char c) {
    return c < 0x80 && Character.isLetterOrDigit(c);
  }
}
