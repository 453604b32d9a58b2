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
  /** A guess may run into one of these, whose edges a pattern knows exactly. */
  private static final Set<String> EXACT =
      Set.of(
          Labels.EMAIL,
          Labels.URL,
          Labels.CARD,
          Labels.IBAN,
          Labels.IP_ADDRESS,
          Labels.MAC_ADDRESS,
          Labels.SSN,
          Labels.PHONE,
          Labels.SECRET);

  private static final Set<String> RUN_ON =
      Set.of(Labels.PERSON, Labels.ORG, Labels.ADDRESS, Labels.OTHER_SCRIPT);

  private Overlaps() {}

  /**
   * The longest span gives the label, and of equal ones the earliest in the list.
   *
   * @param certain those of the spans that are no guesses
   */
  static List<Span> resolve(String text, List<Span> spans, Set<Span> certain) {
    List<Span> ranked = new ArrayList<>(spans);
    ranked.sort(
        Comparator.comparing((Span span) -> !isExact(span, certain))
            .thenComparingInt(span -> -span.length()));
    ranked.replaceAll(span -> Edges.wholeWords(text, span));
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

  private static boolean isExact(Span span, Set<Span> certain) {
    return span.score() >= KeyedValues.SCORE
        && EXACT.contains(span.label())
        && certain.contains(span);
  }

  /** Joins pieces that touch, and the two halves of a name that crossing spans cut. */
  private static List<Span> joined(String text, List<Span> pieces, List<Span> spans) {
    BitSet inside = new BitSet();
    spans.forEach(span -> inside.set(span.start(), span.end()));
    List<Span> joined = new ArrayList<>(pieces.size());
    for (Span piece : pieces) {
      Span last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last != null && belongTogether(text, last, piece, inside)) {
        Span longer = last.length() >= piece.length() ? last : piece;
        Span labelled = isStreetOf(piece, last) ? last : isStreetOf(last, piece) ? piece : longer;
        joined.set(joined.size() - 1, labelled.at(last.start(), piece.end()));
      } else {
        joined.add(piece);
      }
    }
    return joined;
  }

  private static boolean belongTogether(String text, Span first, Span second, BitSet inside) {
    if (first.end() + 1 != second.start()) {
      return first.end() == second.start();
    }
    char gap = text.charAt(first.end());
    if (!first.label().equals(second.label())) {
      return gap == ' ' && (isStreetOf(first, second) || isStreetOf(second, first));
    }
    // Two full names side by side are two people.
    boolean twoPeople =
        first.label().equals(Labels.PERSON)
            && first.in(text).contains(" ")
            && second.in(text).contains(" ");
    return inside.get(first.end())
        || (gap == ' ' && RUN_ON.contains(first.label()) && !twoPeople)
        || ((gap == '.' || gap == '-') && !Labels.isName(first.label()));
  }

  private static boolean isStreetOf(Span street, Span address) {
    return street.label().equals("FAC") && address.label().equals(Labels.ADDRESS);
  }
}
