package org.nestner.corpus.internal.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.nestner.OffsetUnit;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.internal.Accents;
import org.nestner.internal.text.Spaces;

/**
 * One way to read offsets: what they count, and how the text was spelled when they were counted.
 */
final class Spelling {
  /** Marks an offset that falls inside a character. */
  private static final int INSIDE = -1;

  private final String text;
  private final int[] offsets;
  private final int skipped;

  Spelling(String text, OffsetUnit unit) {
    this(text, unit, 0);
  }

  private Spelling(String text, OffsetUnit unit, int skipped) {
    this.text = text;
    this.offsets = table(text, unit);
    this.skipped = skipped;
  }

  /** The ways in which saving a file again may have moved a text from under its offsets. */
  static Stream<Spelling> earlier(String text, OffsetUnit unit) {
    String unix = text.replace("\r\n", "\n");
    return Stream.of(text, unix, unix.replace("\n", "\r\n"))
        .flatMap(ends -> Stream.of(ends, Accents.composed(ends), Accents.decomposed(ends)))
        .distinct()
        .skip(1)
        .map(spelled -> new Spelling(spelled, unit));
  }

  /** For offsets that count the byte-order mark before the text, as brat's own do. */
  static Spelling afterMark(String text, OffsetUnit unit) {
    return new Spelling(text, unit, unit.width(Line.BYTE_ORDER_MARK.charAt(0)));
  }

  String text() {
    return text;
  }

  /** The text's length in the file's unit. */
  int length() {
    return offsets.length - 1;
  }

  /** The claim's fragments in UTF-16 offsets, or nothing if any is not a range of the text. */
  Optional<List<Annotation>> place(Claim claim) {
    List<Annotation> placed = new ArrayList<>();
    for (Annotation fragment : claim.fragments()) {
      int start = fragment.start() - skipped;
      int end = fragment.end() - skipped;
      if (start < 0 || end > length() || offsets[start] == INSIDE || offsets[end] == INSIDE) {
        return Optional.empty();
      }
      placed.add(fragment.at(offsets[start], offsets[end]));
    }
    return Optional.of(placed);
  }

  String excerpt(List<Annotation> placed) {
    return placed.stream()
        .map(each -> text.substring(each.start(), each.end()))
        .collect(Collectors.joining(" "));
  }

  /** Whether the claim lies in the text, and reads as it says. */
  boolean fits(Claim claim) {
    return place(claim).filter(placed -> claim.quotes(excerpt(placed))).isPresent();
  }

  /** 2 for whole words, 1 if a space was selected with them, as people often do, and else 0. */
  int tidiness(Claim claim) {
    return place(claim).stream().flatMap(List::stream).mapToInt(this::tidiness).min().orElse(0);
  }

  private int tidiness(Annotation range) {
    boolean startsWithSpace = Spaces.isSpace(text.charAt(range.start()));
    boolean endsWithSpace = Spaces.isSpace(text.charAt(range.end() - 1));
    if (cutsWord(range.start())
        || cutsWord(range.end())
        || (startsWithSpace && range.length() == 1)) {
      return 0;
    }
    return startsWithSpace || endsWithSpace ? 1 : 2;
  }

  private boolean cutsWord(int at) {
    return at > 0
        && at < text.length()
        && isInWord(text.codePointBefore(at))
        && isInWord(text.codePointAt(at));
  }

  private static boolean isInWord(int codePoint) {
    return Character.isLetterOrDigit(codePoint) || Accents.isMark(codePoint);
  }

  /** The UTF-16 offset for each offset in a unit, from 0 to the text's length. */
  private static int[] table(String text, OffsetUnit unit) {
    int[] table = new int[text.codePoints().map(unit::width).sum() + 1];
    Arrays.fill(table, INSIDE);
    for (int at = 0, offset = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      table[offset] = at;
      offset += unit.width(text.codePointAt(at));
    }
    table[table.length - 1] = text.length();
    return table;
  }
}
