package org.nestner.internal.network.flair;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.nesting.SpanRules;

/**
 * A Flair tag dictionary, read as Flair 0.15 reads it. A span opens at {@code B-}, at {@code S-},
 * at an {@code I-} of a new type, or at any tag when none is open; nothing but the next span or
 * {@code O} closes it. Its words vote on its type.
 */
public final class FlairTags implements SpanRules {
  public static final String START = "<START>";
  public static final String STOP = "<STOP>";

  private static final Set<String> OUTSIDE = Set.of("O", "_", "", "<unk>", START, STOP);
  private static final int NO_LABEL = -1;
  private static final int VOTE = 10;
  private static final int OPENING_VOTE = 11;

  private final List<String> labels = new ArrayList<>();
  private final char[] roles;
  private final int[] labelOfTag;

  public FlairTags(List<String> names) {
    roles = new char[names.size()];
    labelOfTag = new int[names.size()];
    boolean spellsSpans = names.stream().anyMatch(name -> name.matches("(?s)[BIS]-.+"));
    for (int tag = 0; tag < names.size(); tag++) {
      String name = names.get(tag);
      boolean prefixed = spellsSpans && name.matches("(?s)[A-Z]-.+");
      String label = prefixed ? name.substring(2) : name;
      if (!OUTSIDE.contains(name) && !labels.contains(label)) {
        labels.add(label);
      }
      roles[tag] = prefixed ? name.charAt(0) : 'S';
      labelOfTag[tag] = OUTSIDE.contains(name) ? NO_LABEL : labels.indexOf(label);
    }
  }

  /** The types, in the order of their first tags. */
  public List<String> labels() {
    return List.copyOf(labels);
  }

  /** Each tag's label, or a negative number for the tags that mark nothing. */
  int[] groups() {
    return labelOfTag.clone();
  }

  @Override
  public int size() {
    return roles.length;
  }

  @Override
  public List<Span> decode(int[] tags) {
    List<Span> spans = new ArrayList<>();
    for (int start = 0, end; start < tags.length; start = end) {
      end = start + 1;
      if (labelOfTag[tags[start]] != NO_LABEL) {
        while (end < tags.length && labelOfTag[tags[end]] != NO_LABEL && !opens(tags, end)) {
          end++;
        }
        spans.add(new Span(start, end, elect(tags, start, end)));
      }
    }
    return spans;
  }

  private boolean opens(int[] tags, int word) {
    char role = roles[tags[word]];
    boolean newType = word == 0 || labelOfTag[tags[word - 1]] != labelOfTag[tags[word]];
    return role == 'B' || role == 'S' || (role == 'I' && newType);
  }

  /** The type with the most votes, the earliest on a tie. */
  private int elect(int[] tags, int start, int end) {
    int[] votes = new int[labels.size()];
    for (int word = start; word < end; word++) {
      votes[labelOfTag[tags[word]]] += opens(tags, word) ? OPENING_VOTE : VOTE;
    }
    int winner = labelOfTag[tags[start]];
    for (int word = start + 1; word < end; word++) {
      if (votes[labelOfTag[tags[word]]] > votes[winner]) {
        winner = labelOfTag[tags[word]];
      }
    }
    return winner;
  }
}
