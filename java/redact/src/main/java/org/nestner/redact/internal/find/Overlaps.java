package org.nestner.redact.internal.find;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.Labels;

/** Turns spans that nest and cross into spans that lie apart and cover every word of them. */
final class Overlaps {
  /** A model's span may run into one of these, whose edges are exact. */
  private static final Set<String> EXACT =
      Set.of(
          Labels.EMAIL, Labels.URL, Labels.CARD, Labels.IBAN, Labels.IP_ADDRESS, Labels.MAC_ADDRESS);

  private static final Set<String> RUN_ON =
      Set.of(Labels.PERSON, Labels.ADDRESS, Labels.OTHER_SCRIPT);

  private static final Comparator<Span> STRONGEST_FIRST =
      Comparator.comparing((Span each) -> !(each.score() == 1 && EXACT.contains(each.label())))
          .thenComparingInt(each -> -each.length());

  private Overlaps() {}

  /** Of equal spans, the earliest in the list gives the label. */
  static List<Span> resolve(String text, List<Span> spans) {
    List<Span> ranked = new ArrayList<>(spans.size());
    spans.forEach(span -> ranked.add(Edges.wholeWords(text, span)));
    ranked.sort(STRONGEST_FIRST);
    BitSet taken = new BitSet();
    List<Span> pieces = new ArrayList<>();
    for (Span span : ranked) {
      for (int start = span.start(), end; start < span.end(); start = end + 1) {
        end = start;
        while (end < span.end() && !taken.get(end)) {
          end++;
        }
        Span piece = end - start == span.length() ? span : Edges.trimmed(text, span.at(start, end));
        if (piece.length() > 0) {
          pieces.add(piece);
          taken.set(piece.start(), piece.end());
        }
      }
    }
    pieces.sort(Comparator.comparingInt(Span::start));
    return joined(text, pieces, ranked);
  }

  /** Joins pieces that touch, and the two halves of a name that crossing spans cut. */
  private static List<Span> joined(String text, List<Span> pieces, List<Span> spans) {
    BitSet inside = new BitSet();
    spans.forEach(span -> inside.set(span.start(), span.end()));
    List<Span> joined = new ArrayList<>(pieces.size());
    for (Span piece : pieces) {
      Span last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last != null
          && (last.end() == piece.start()
              || (last.end() + 1 == piece.start()
                  && last.label().equals(piece.label())
                  && (inside.get(last.end()) || isOneName(text, last, piece))))) {
        Span longer = last.length() >= piece.length() ? last : piece;
        joined.set(joined.size() - 1, longer.at(last.start(), piece.end()));
      } else {
        joined.add(piece);
      }
    }
    return joined;
  }

  /** Two full names side by side are two people. */
  private static boolean isOneName(String text, Span first, Span second) {
    return text.charAt(first.end()) == ' '
        && RUN_ON.contains(first.label())
        && !(first.label().equals(Labels.PERSON)
            && first.in(text).contains(" ")
            && second.in(text).contains(" "));
  }
}
