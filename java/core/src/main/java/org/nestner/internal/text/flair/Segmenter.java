package org.nestner.internal.text.flair;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.nestner.internal.Interrupts;
import org.nestner.internal.text.Spaces;

/**
 * Finds sentences: cuts after every stop that is not an abbreviation's, then joins each piece that
 * only continues the one before.
 */
final class Segmenter {
  private static final String STOP = "[" + Characters.STOPS + "]";
  private static final String STOP_AND_SPACE = STOP + "['\u2019\"\u201D]?[\\])]*+\\s++";
  private static final Pattern STOP_OR_BLANK_LINE = pattern(STOP_AND_SPACE + "|\\n\\n++");
  private static final Pattern STOP_OR_LINE = pattern(STOP_AND_SPACE + "|\\n++");

  private static final Pattern WEAK_END =
      pattern("(?:" + STOP + "(?:\"[)\\]]*|[)\\]]+)|\\b(?:spp|\\p{L}\\p{Ll}?)\\.)\\z");
  private static final Pattern LOWER_CASE_WORD =
      pattern("\\p{Ll}++(?:\\b|[" + Characters.HYPHENS + "]\\p{Ll}*\\b)");
  private static final Pattern LINKING_WORD =
      pattern(
          "(?:and|are|between|by|from|has|into|is|of|or|than|that|through|via|was|were|whether|with)\\b");
  private static final Pattern CITATION_BEFORE = pattern("\\b[\\p{Lu}\\p{Lt}]\\p{L}*\\.\\z");
  private static final Pattern CITATION_AFTER =
      pattern("(?:(?:\\(\\d{4}\\)\\s)?[\\p{Lu}\\p{Lt}]\\p{L}*+|\\d++)[.,:]\\s");

  /** Inside brackets, a piece with fewer characters than this is no sentence of its own. */
  private static final int SHORT_PIECE = 55;

  /** The rules for an ending look no further back, which keeps the time linear. */
  private static final int LOOK_BACK = 128;

  private final String text;
  private final List<Range> sentences = new ArrayList<>();
  private final List<Brackets> brackets = List.of(new Brackets('(', ')'), new Brackets('[', ']'));
  private int sentenceStart;
  private int pieceStart;

  private Segmenter(String text, Pattern cuts) {
    this.text = text;
    Matcher cut = cuts.matcher(text);
    int previousEnd = 0;
    for (boolean found = cut.find(); found; ) {
      Interrupts.check();
      String before = text.substring(previousEnd, cut.start());
      boolean dot = text.charAt(cut.start()) == '.';
      previousEnd = cut.end();
      found = cut.find();
      String after = text.substring(previousEnd, found ? cut.start() : text.length());
      if (!endsInSpace(before) && !(dot && Abbreviations.surroundDot(before, after))) {
        addPiece(previousEnd);
      }
    }
    addPiece(text.length());
    sentences.add(new Range(sentenceStart, text.length()).stripped(text));
  }

  /** Sentences, which may hold single line breaks. Some may be empty. */
  static List<Range> acrossLines(String text) {
    return new Segmenter(text, STOP_OR_BLANK_LINE).sentences;
  }

  /** Sentences, cut at every line break too. */
  static List<Range> withinLines(String text) {
    List<Range> parts = new ArrayList<>();
    for (Range sentence : new Segmenter(text, STOP_OR_LINE).sentences) {
      parts.addAll(sentence.split(text, c -> c == '\n'));
    }
    return parts;
  }

  static Pattern pattern(String regex) {
    return Pattern.compile(regex, Pattern.UNICODE_CHARACTER_CLASS | Pattern.UNIX_LINES);
  }

  private void addPiece(int end) {
    String piece = text.substring(pieceStart, end);
    if (pieceStart > 0 && !continuesSentence(piece)) {
      sentences.add(new Range(sentenceStart, pieceStart).stripped(text));
      sentenceStart = pieceStart;
      brackets.forEach(Brackets::reset);
    }
    brackets.forEach(kind -> kind.read(piece));
    pieceStart = end;
  }

  private boolean continuesSentence(String piece) {
    if (LINKING_WORD.matcher(piece).lookingAt()
        || (LOWER_CASE_WORD.matcher(piece).lookingAt() && sentenceEndsIn(WEAK_END))) {
      return true;
    }
    if (!isShort(pieceStart, pieceStart + piece.length()) && !isShort(sentenceStart, pieceStart)) {
      return false;
    }
    return brackets.stream()
        .anyMatch(kind -> kind.isOpen() && (kind.isClosedBy(piece) || continuesCitation(piece)));
  }

  private boolean continuesCitation(String piece) {
    String others = " et al. ";
    return text.startsWith(others, pieceStart - others.length())
        || (CITATION_AFTER.matcher(piece).lookingAt() && sentenceEndsIn(CITATION_BEFORE));
  }

  private boolean sentenceEndsIn(Pattern ending) {
    int end = pieceStart;
    while (end > sentenceStart && Spaces.isUnicodeSpace(text.charAt(end - 1))) {
      end--;
    }
    return ending.matcher(text).region(Math.max(sentenceStart, end - LOOK_BACK), end).find();
  }

  private boolean isShort(int from, int to) {
    return to - from < 2 * SHORT_PIECE && text.codePointCount(from, to) < SHORT_PIECE;
  }

  private static boolean endsInSpace(String text) {
    return !text.isEmpty() && Spaces.isSpace(text.charAt(text.length() - 1));
  }
}
