package org.nestner.internal.text;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.SentenceSplitting;

/** Puts wrapped prose back on one line, and its broken words back together. */
final class Unwrapping {
  /** The words that follow the hanging hyphen of "pre- and post-war". */
  private static final Set<String> CONJUNCTIONS =
      Set.of("and", "or", "to", "und", "oder", "bzw", "bis", "sowie", "et", "ou");

  private static final Pattern WHOLE_WORD = Pattern.compile("\\p{L}++(?:-(?=(\\p{L}++)))?");

  private final String text;
  private final Lexicon lexicon;
  private final @Nullable Boolean keepsHyphens;
  private final EditedText.Editor editor;

  /** The text's words and hyphenated pairs, in lower case, once a broken word needs them. */
  private @Nullable Set<String> spellings;

  private Unwrapping(String text, Lexicon lexicon, @Nullable Boolean keepsHyphens) {
    this.text = text;
    this.lexicon = lexicon;
    this.keepsHyphens = keepsHyphens;
    this.editor = new EditedText.Editor(text);
  }

  static EditedText of(String text, SentenceSplitting mode, Lexicon lexicon) {
    return new Unwrapping(text, lexicon, null).run(mode);
  }

  /** Keeps or drops every hyphen between two letters at a line's end, without judging it. */
  static EditedText withHyphens(boolean keep, String text, SentenceSplitting mode) {
    return new Unwrapping(text, Lexicon.EMPTY, keep).run(mode);
  }

  private EditedText run(SentenceSplitting mode) {
    if (mode != SentenceSplitting.LINES) {
      Wraps.find(text, mode == SentenceSplitting.NONE, this::join);
    }
    return editor.finish();
  }

  private void join(TextLine before, TextLine after) {
    int first = text.codePointAt(after.start());
    int from = before.end();
    boolean hasSpace =
        !(WordScanner.isWrittenWithoutSpaces(first) && before.last() >= WordScanner.FIRST_THAI);
    if (before.endsInHyphen() && Character.isLetterOrDigit(first)) {
      String head = lettersBefore(before.end() - 1, before.start());
      String tail = lettersFrom(after.start(), after.end());
      boolean isBroken = before.last() == Typography.SOFT_HYPHEN || isOneWord(head, tail);
      from -= isBroken ? 1 : 0;
      hasSpace = !isBroken && CONJUNCTIONS.contains(tail);
    }
    editor.replace(from, after.start(), hasSpace ? " " : "");
  }

  /** Whether the hyphen between two runs of letters was only put there to break the line. */
  private boolean isOneWord(String head, String tail) {
    // No typesetter breaks off one letter, or breaks a word beside a digit.
    if (head.length() < 2 || tail.length() < 2) {
      return false;
    }
    if (keepsHyphens != null) {
      return !keepsHyphens;
    }
    boolean headIsUpper = Character.isUpperCase(head.codePointBefore(head.length()));
    boolean tailIsUpper = Character.isUpperCase(tail.codePointAt(0));
    String joined = head + tail;
    if (spellings().contains(lower(head + "-" + tail))) {
      return false;
    }
    if (spellings().contains(lower(joined))) {
      return true;
    }
    if (headIsUpper != tailIsUpper
        || (tailIsUpper && !tail.equals(tail.toUpperCase(Locale.ROOT)))) {
      return false;
    }
    return lexicon.knows(joined) || !(CONJUNCTIONS.contains(tail) || isCompound(head, tail));
  }

  /** Short syllables are in any large lexicon, so they prove nothing. */
  private boolean isCompound(String head, String tail) {
    return head.length() > 2 && tail.length() > 3 && lexicon.knows(head) && lexicon.knows(tail);
  }

  private Set<String> spellings() {
    if (spellings == null) {
      spellings = new HashSet<>();
      for (Matcher word = WHOLE_WORD.matcher(text); word.find(); ) {
        String found = lower(word.group());
        spellings.add(found.replace("-", ""));
        if (word.group(1) != null) {
          spellings.add(found + lower(word.group(1)));
        }
      }
    }
    return spellings;
  }

  private String lettersBefore(int end, int limit) {
    int start = end;
    while (start > limit && Character.isLetter(text.charAt(start - 1))) {
      start--;
    }
    return text.substring(start, end);
  }

  private String lettersFrom(int start, int limit) {
    int end = start;
    while (end < limit && Character.isLetter(text.charAt(end))) {
      end++;
    }
    return text.substring(start, end);
  }

  private static String lower(String word) {
    return word.toLowerCase(Locale.ROOT);
  }
}
