package org.nestner.internal.text.flair;

import java.util.regex.Pattern;

/** Tells when a dot, although a space follows it, ends no sentence. */
final class Abbreviations {
  private static final String CAPITAL = "[\\p{Lu}\\p{Lt}]\\p{Lm}?";
  private static final String HYPHEN = "[" + Characters.HYPHENS + "]";

  private static final String LISTED =
      String.join(
          "|",
          "Capt|Col|Dr|Gen|Mag|Mrs?|Mt|No|Sgt|Sr|Srt?a|St",
          "[Aa]pprox|[Cc]f|[Ff]igs?|[Mm]ed|[Nn]at|[Nn]r|[Pp]hil|[Pp]rof|[Rr]er|[Ss]ci|[Uu]niv",
          "[Vv]ol|[Vv]s|[Ee]\\.?g|[Ff]\\.?e|[Ii]\\.?[ev]|[Pp]\\.e|z\\.B|Z\\.b|E\\.U|U\\.[KS]",
          "J[aä]n|Ene|Feb|M[aä]r|A[bp]r|May|Ju[ln]|Aug|Sept?|O[ck]t|Nov|Dic|De[cz]");
  private static final String TITLE =
      "[Bb]y|[Cc]aptain|[Cc]ommander|[Dd]o[ck]tor|[Gg]eneral|[Mm](?:ag)?is(?:ter|s)|[Pp]rofessor"
          + "|[Ss]eñor(?:it)?a?";
  // In a list of authors, but not in "A, B" or "A and B".
  private static final String NEXT_AUTHOR =
      "(?<!\\b\\p{Lu}\\p{Lm}?),(?:\\sand)?|(?<!\\b[\\p{Lu},]\\p{Lm}?)\\sand";
  private static final String INITIALS =
      "(?:(?:\\b(?:%s)|%s)\\s|[\\[(])(?:%s\\.%s?)?%s"
          .formatted(TITLE, NEXT_AUTHOR, CAPITAL, HYPHEN, CAPITAL);

  private static final Pattern ABBREVIATION =
      Segmenter.pattern("(?:\\b(?:" + LISTED + ")|" + INITIALS + ")\\z");
  private static final Pattern LIST_MARKER = Segmenter.pattern("\\S|\\d++");
  private static final Pattern LONE_WORD =
      Segmenter.pattern("\\p{Ll}[" + Characters.HYPHENS + "\\p{Ll}\\p{Nd}]*+$");
  private static final Pattern DAY = Segmenter.pattern("\\b[0-3]?[0-9]\\z");
  private static final Pattern MONTH =
      Segmenter.pattern(
          "J[aä]n|Ene|Feb|M[aä]r|A[bp]r|May|Ju[ln]|Aug|Sep|O[ck]t|Nov|D[ei][cz]|0?[1-9]");
  private static final Pattern MIDDLE_INITIAL =
      Segmenter.pattern("\\b\\p{Lu}\\p{Ll}++\\W++\\p{Lu}\\z");
  private static final Pattern SURNAME = Segmenter.pattern("\\p{Lu}\\p{Ll}++\\b");

  private static final int LOOK_BACK = 64;

  private Abbreviations() {}

  /** Judges by the text from the stop before this dot, and the text up to the stop after it. */
  static boolean surroundDot(String before, String after) {
    return endsIn(before, ABBREVIATION)
        || LIST_MARKER.matcher(before).matches()
        || LONE_WORD.matcher(after).lookingAt()
        || (MONTH.matcher(after).lookingAt() && endsIn(before, DAY))
        || (SURNAME.matcher(after).lookingAt() && endsIn(before, MIDDLE_INITIAL));
  }

  private static boolean endsIn(String text, Pattern ending) {
    return ending
        .matcher(text)
        .useTransparentBounds(true)
        .region(Math.max(0, text.length() - LOOK_BACK), text.length())
        .find();
  }
}
