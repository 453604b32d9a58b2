package org.nestner.internal.text;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line that is not blank, with what its looks say about its neighbours.
 *
 * @param start its first visible character, after the marks that quote it in a mail
 * @param end just after its last visible character
 * @param quoteDepth how many such marks it has
 * @param width its columns, from the margin on
 * @param firstWordWidth the columns that it needs before it could be broken
 * @param plainWords how many words in lower case it has, apart from the "of" or "van" inside a name
 * @param hasStop whether a sentence seems to end in it, or at its end
 * @param isRow whether it has columns, as a table does
 */
record TextLine(
    String text,
    int start,
    int end,
    int quoteDepth,
    int width,
    int firstWordWidth,
    int words,
    int plainWords,
    int lastWordStart,
    boolean hasStop,
    boolean isRow) {
  /** Shorter words in lower case are articles and prepositions, which no item of a list ends in. */
  private static final int SHORTEST_FULL_WORD = 4;

  private static final Pattern MARKER =
      Pattern.compile("(?:[-*+]|\\(?(?:\\d{1,2}|[a-z])[.)]|\\[[ x]\\]) ");
  private static final Pattern BULLET = Pattern.compile("[•◦▪▫■□●○‣∙·➢►✓☐\\uF0B7]|#{1,6} ");
  private static final Pattern FIELD = Pattern.compile("\\p{Lu}[\\p{L}-]{0,20}+: ");

  /** Null if there is nothing to read between the offsets. */
  static @Nullable TextLine of(String text, int from, int to) {
    int start = from;
    int quoteDepth = 0;
    while (start < to && (Spaces.isSpace(text.charAt(start)) || text.charAt(start) == '>')) {
      quoteDepth += text.charAt(start++) == '>' ? 1 : 0;
    }
    int end = to;
    while (end > start && Spaces.isSpace(text.charAt(end - 1))) {
      end--;
    }
    return start == end ? null : measure(text, start - from, start, end, quoteDepth);
  }

  private static TextLine measure(String text, int indent, int start, int end, int quoteDepth) {
    int width = indent;
    int firstWordWidth = 0;
    int words = 0;
    int plainWords = 0;
    int word = start;
    boolean hasStop = false;
    boolean isRow = false;
    for (int at = start; at < end; ) {
      word = at;
      at = endOfWord(text, word, end);
      int wordWidth = isWide(text.charAt(word)) ? 2 * (at - word) : text.codePointCount(word, at);
      firstWordWidth = words++ == 0 ? wordWidth : firstWordWidth;
      boolean isAtEdge = word == start || at == end;
      if (Character.isLowerCase(text.codePointAt(word))
          && (isAtEdge || at - word >= SHORTEST_FULL_WORD)
          && !isAddress(text, word, at)) {
        plainWords++;
      }
      hasStop |= SentenceCuts.endsInStop(text, word, at);
      int gap = at;
      while (at < end && Spaces.isSpace(text.charAt(at))) {
        isRow |= text.charAt(at++) == '\t';
      }
      isRow |= at - gap > 3 || (gap - word == 1 && text.charAt(word) == '|');
      width += wordWidth + at - gap;
    }
    return new TextLine(
        text,
        start,
        end,
        quoteDepth,
        width,
        firstWordWidth,
        words,
        plainWords,
        word,
        hasStop,
        isRow);
  }

  private static int endOfWord(String text, int start, int limit) {
    int end = start + 1;
    while (end < limit
        && !Spaces.isSpace(text.charAt(end))
        && !isWide(text.charAt(end))
        && !(isWide(text.charAt(start)) && Character.isLetterOrDigit(text.charAt(end)))) {
      end++;
    }
    return end;
  }

  private static boolean isWide(char c) {
    return WordScanner.isWrittenWithoutSpaces(c);
  }

  /** Mail and web addresses are in lower case too, and stand in signatures. */
  private static boolean isAddress(String text, int start, int end) {
    for (int at = start; at < end; at++) {
      if (text.charAt(at) == '@') {
        return true;
      }
    }
    return text.startsWith("www.", start) || text.startsWith("http", start);
  }

  char last() {
    return text.charAt(end - 1);
  }

  boolean startsInLowerCase() {
    return Character.isLowerCase(text.codePointAt(start))
        && !isAddress(text, start, endOfWord(text, start, end));
  }

  boolean endsInStop() {
    return last() == ':' || SentenceCuts.endsInStop(text, lastWordStart, end);
  }

  boolean endsInSmallWord() {
    return words > 1
        && end - lastWordStart < SHORTEST_FULL_WORD
        && Character.isLowerCase(text.charAt(lastWordStart))
        && Character.isLowerCase(last());
  }

  /** Whether its last word goes on in the next line. */
  boolean endsInHyphen() {
    return (last() == '-' || last() == Typography.SOFT_HYPHEN)
        && end - 1 > start
        && Character.isLetterOrDigit(text.codePointBefore(end - 1));
  }

  /** Whether it starts as only an item or a heading does. */
  boolean hasBullet() {
    return startsWith(BULLET);
  }

  /** Whether it starts as an item does, but as wrapped prose also may. */
  boolean hasMarker() {
    return startsWith(MARKER);
  }

  /** Whether it starts like "Subject: ", or like a turn in a chat. */
  boolean isField() {
    return startsWith(FIELD);
  }

  private boolean startsWith(Pattern pattern) {
    return pattern.matcher(text).region(start, end).lookingAt();
  }
}
