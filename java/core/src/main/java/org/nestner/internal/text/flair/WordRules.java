package org.nestner.internal.text.flair;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.Interrupts;
import org.nestner.internal.text.Spaces;

/**
 * Finds the words of one sentence. Between spaces, runs of word characters alternate with runs of
 * everything else; then the last stop, dangling commas and contractions are split off.
 */
final class WordRules {
  private static final int NO_STEP = -1;
  private static final int WORDS_SEARCHED_FOR_STOP = 3;
  private static final List<String> CONTRACTIONS = List.of("d", "ll", "m", "re", "s", "t", "ve");

  private static final String UNIT =
      "[yzafpn\u00B5mcdhkMGTPEZY]?[\\p{Ll}\\p{Lm}\\p{Lt}\\p{Lu}]{1,3}\u207B?[\u00B9\u00B2\u00B3]\\z";
  private static final String FORMULA =
      "(?:[A-Z][a-z]?|[)\\]]){1,64}[\u2080-\u2089]++(?:[\u00B2\u00B3]?[\u207A\u207B])?";
  private static final Pattern UNIT_OR_FORMULA =
      Segmenter.pattern("\\b(?:" + UNIT + "|" + FORMULA + ")");

  private WordRules() {}

  static List<Range> words(String text, Range sentence) {
    List<Range> runs = new ArrayList<>();
    for (Range chunk : sentence.split(text, Spaces::isUnicodeSpace)) {
      Interrupts.check();
      addRuns(chunk.in(text), chunk.start(), runs);
    }
    splitLastStop(text, runs);
    List<Range> words = new ArrayList<>(runs.size());
    for (Range run : runs) {
      int end = run.end();
      while (end > run.start() + 1 && ",;:".indexOf(text.charAt(end - 1)) >= 0) {
        end--;
      }
      int cut = run.start() + contractionStart(text.substring(run.start(), end));
      if (cut > run.start()) {
        words.add(new Range(run.start(), cut));
      }
      words.add(new Range(cut, end));
      for (int mark = end; mark < run.end(); mark++) {
        words.add(new Range(mark, mark + 1));
      }
    }
    return words;
  }

  private static void addRuns(String chunk, int offset, List<Range> runs) {
    Matcher scripts = scriptsIn(chunk);
    int start = 0;
    boolean inWord = false;
    for (int at = 0; at < chunk.length(); ) {
      int next = step(chunk, at, scripts);
      if (at > 0 && inWord != (next != NO_STEP)) {
        runs.add(new Range(offset + start, offset + at));
        start = at;
      }
      inWord = next != NO_STEP;
      at = inWord ? next : chunk.offsetByCodePoints(at, 1);
    }
    runs.add(new Range(offset + start, offset + chunk.length()));
  }

  /** Where the word character at a position ends, with any mark that it binds to the next. */
  private static int step(String chunk, int at, @Nullable Matcher scripts) {
    int first = chunk.codePointAt(at);
    int next = at + Character.charCount(first);
    boolean alphanumeric = Characters.isAlphanumeric(first);
    int bound = alphanumeric ? afterBoundMark(chunk, first, next) : NO_STEP;
    if (bound != NO_STEP) {
      return bound;
    }
    if (Characters.isApostrophe(first) && !Characters.isApostrophe(peek(chunk, next))) {
      return next;
    }
    if (scripts != null && scripts.region(at, chunk.length()).lookingAt()) {
      return scripts.end();
    }
    return alphanumeric ? next : NO_STEP;
  }

  private static int afterBoundMark(String chunk, int before, int at) {
    int mark = peek(chunk, at);
    int after = peek(chunk, at + 1);
    // Two of the apostrophes count as letters too, but they bind no quote.
    if (mark == '\'' && Characters.isApostrophe(before)) {
      return NO_STEP;
    }
    if (Characters.isApostrophe(mark) && Characters.isHyphen(after)) {
      return Characters.isAlphanumeric(peek(chunk, at + 2)) ? at + 2 : NO_STEP;
    }
    boolean bound =
        switch (mark) {
          case '.' -> !chunk.startsWith("...", at);
          case ':' -> Characters.isNumber(before) && Characters.isNumber(after);
          case '\'' ->
              Characters.isAlphanumeric(after) || (before == 's' && at + 1 == chunk.length());
          default -> (mark == ',' || Characters.isHyphen(mark)) && Characters.isAlphanumeric(after);
        };
    return bound ? at + 1 : NO_STEP;
  }

  /** A matcher for "km²" and "H₂O", unless the chunk has no raised or lowered digit. */
  private static @Nullable Matcher scriptsIn(String chunk) {
    for (int at = 0; at < chunk.length(); at++) {
      if (Character.getType(chunk.charAt(at)) == Character.OTHER_NUMBER) {
        return UNIT_OR_FORMULA.matcher(chunk).useTransparentBounds(true);
      }
    }
    return null;
  }

  private static void splitLastStop(String text, List<Range> runs) {
    for (int i = runs.size() - 1; i >= Math.max(0, runs.size() - WORDS_SEARCHED_FOR_STOP); i--) {
      Range run = runs.get(i);
      String word = run.in(text);
      boolean isWord =
          step(word, 0, scriptsIn(word)) != NO_STEP && !Characters.isApostrophe(word.charAt(0));
      if (isWord || word.chars().anyMatch(Characters::isStop)) {
        boolean endsInStop = Characters.isStop(word.charAt(word.length() - 1));
        if (word.length() > 1
            && !word.equals("...")
            && (endsInStop || Characters.isStop(word.charAt(0)))) {
          int cut = endsInStop ? run.end() - 1 : run.start() + 1;
          runs.set(i, new Range(run.start(), cut));
          runs.add(i + 1, new Range(cut, run.end()));
        }
        return;
      }
    }
  }

  /** Where "'s" or "n't" starts in a word that ends in one, else 0. */
  private static int contractionStart(String word) {
    for (String ending : CONTRACTIONS) {
      int mark = word.length() - ending.length() - 1;
      if (mark > 0
          && word.endsWith(ending)
          && (word.charAt(mark) == '\'' || Characters.isApostrophe(word.charAt(mark)))
          && isHyphenatedWord(word.substring(0, mark))) {
        return ending.equals("t") && word.charAt(mark - 1) == 'n' ? mark - 1 : mark;
      }
    }
    return 0;
  }

  private static boolean isHyphenatedWord(String stem) {
    boolean afterAlphanumeric = false;
    for (int c : stem.codePoints().toArray()) {
      if (!Characters.isAlphanumeric(c) && !(afterAlphanumeric && Characters.isHyphen(c))) {
        return false;
      }
      afterAlphanumeric = Characters.isAlphanumeric(c);
    }
    return afterAlphanumeric;
  }

  private static int peek(String chunk, int at) {
    return at < chunk.length() ? chunk.codePointAt(at) : ' ';
  }
}
