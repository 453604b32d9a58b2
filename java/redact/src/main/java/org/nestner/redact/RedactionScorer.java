package org.nestner.redact;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Measures what leaks and what is lost. It reads only the redacted text, so it can score any tool.
 * Not thread-safe.
 *
 * <p>A word is a run of two or more letters or digits. A personal item is hidden if none of its
 * words is left, other than those that also stand outside all personal items. Ordinary words are
 * those in no marked span. Spans of other kinds, such as dates, count neither way.
 */
public final class RedactionScorer {
  /** A count out of a total. */
  public record Share(long count, long total) {
    /** From 0 to 100, and 0 of an empty total. */
    public double percent() {
      return total == 0 ? 0 : 100.0 * count / total;
    }

    private Share plus(Share other) {
      return new Share(count + other.count, total + other.total);
    }
  }

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]{2,}");

  private final Set<String> personal;
  private final SortedMap<String, Share> hidden = new TreeMap<>();
  private Share lost = new Share(0, 0);

  /** A scorer for which marked spans with these labels are personal items. */
  public RedactionScorer(Collection<String> personalLabels) {
    personal = Set.copyOf(personalLabels);
  }

  /**
   * Scores one text.
   *
   * @param marked the gold spans, whose scores do not matter
   * @return the personal items that leaked
   */
  public List<Span> add(String original, List<Span> marked, String redacted) {
    List<Span> items = marked.stream().filter(span -> personal.contains(span.label())).toList();
    Map<String, Integer> left = counts(redacted, List.of());
    Set<String> outside = counts(original, items).keySet();
    List<Span> leaked = new ArrayList<>();
    for (Span item : items) {
      boolean leaks =
          counts(original.substring(item.start(), item.end()), List.of()).keySet().stream()
              .anyMatch(word -> left.containsKey(word) && !outside.contains(word));
      hidden.merge(item.label(), new Share(leaks ? 0 : 1, 1), Share::plus);
      if (leaks) {
        leaked.add(item);
      }
    }
    counts(original, marked)
        .forEach(
            (word, count) ->
                lost =
                    lost.plus(new Share(Math.max(0, count - left.getOrDefault(word, 0)), count)));
    return leaked;
  }

  /** The personal items that were wholly hidden. */
  public Share hidden() {
    return hidden.values().stream().reduce(new Share(0, 0), Share::plus);
  }

  /** The same for each label that occurred. */
  public SortedMap<String, Share> hiddenByLabel() {
    return Collections.unmodifiableSortedMap(new TreeMap<>(hidden));
  }

  /** The ordinary words that are gone. */
  public Share ordinaryWordsLost() {
    return lost;
  }

  private static Map<String, Integer> counts(String text, List<Span> except) {
    BitSet skipped = new BitSet();
    except.forEach(span -> skipped.set(span.start(), span.end()));
    Map<String, Integer> counts = new HashMap<>();
    WORD.matcher(text)
        .results()
        .filter(word -> skipped.get(word.start(), word.end()).isEmpty())
        .map(MatchResult::group)
        .forEach(word -> counts.merge(word, 1, Integer::sum));
    return counts;
  }
}
