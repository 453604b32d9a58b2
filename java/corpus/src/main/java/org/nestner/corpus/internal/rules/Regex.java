package org.nestner.corpus.internal.rules;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Rule;
import org.nestner.internal.text.EditedText;
import org.nestner.internal.text.Spaces;
import org.nestner.internal.text.Typography;
import org.nestner.io.internal.Printable;

/** A regular expression for RE2, which never backtracks. */
final class Regex {
  private static final int LONGEST = 4096;
  private static final int LONGEST_WRITTEN_OUT = 100_000;

  private final Rule rule;
  private final Pattern pattern;
  private final @Nullable Pattern overMarks;
  private final int group;
  private final boolean needsOriginal;

  /** Throws {@link IllegalArgumentException} if it is not valid, or too large. */
  Regex(Rule rule) {
    this.rule = rule;
    RegexSyntax syntax = new RegexSyntax(rule.pattern().length() > LONGEST ? "" : rule.pattern());
    if (rule.pattern().length() > LONGEST || syntax.writtenOut() > LONGEST_WRITTEN_OUT) {
      throw new IllegalArgumentException(
          "the regex is too large. It may have %s characters, and %s with its repetitions written out"
              .formatted(LONGEST, LONGEST_WRITTEN_OUT));
    }
    CaseFolding.requireFoldable(rule);
    // As it was written first, so that a message quotes the user's own regex.
    if (compile(rule.pattern()).matches("")) {
      throw new IllegalArgumentException("the regex matches an empty text");
    }
    pattern = compile(syntax.withUnicodeClasses());
    overMarks = syntax.hasBoundary() ? compile(syntax.overMarks()) : null;
    group = rule.group().map(this::groupNumber).orElse(0);
    String characters = syntax.withCharacters();
    needsOriginal = !Typography.plain(characters).equals(characters);
  }

  /** Whether it names characters, such as a curly quote, that a tidied text no longer has. */
  boolean needsOriginal() {
    return needsOriginal;
  }

  void find(String text, Matches matches) {
    boolean isMarked =
        overMarks != null && text.codePoints().anyMatch(c -> c > 0x7F && RegexSyntax.isInWord(c));
    EditedText read = isMarked ? RegexSyntax.marked(text) : new EditedText.Editor(text).finish();
    IntPredicate isBlank =
        at -> Spaces.isSpace(read.text().charAt(at)) || RegexSyntax.isMark(read.text().charAt(at));
    Matcher found =
        (isMarked && overMarks != null ? overMarks : pattern)
            .matcher(new MeteredText(read.text(), rule));
    while (found.find()) {
      int start = found.start(group);
      int end = found.end(group);
      while (start < end && isBlank.test(start)) {
        start++;
      }
      while (start < end && isBlank.test(end - 1)) {
        end--;
      }
      if (start < end) {
        matches.add(read.originalStart(start), read.originalEnd(end), rule);
      }
    }
  }

  private int groupNumber(String nameOrNumber) {
    int number =
        nameOrNumber.matches("\\d{1,4}")
            ? Integer.parseInt(nameOrNumber)
            : pattern.namedGroups().getOrDefault(nameOrNumber, -1);
    if (number < 0 || number > pattern.groupCount()) {
      throw new IllegalArgumentException("the regex has no group " + Printable.quote(nameOrNumber));
    }
    return number;
  }

  private Pattern compile(String regex) {
    try {
      return Pattern.compile(
          regex, Pattern.MULTILINE | (rule.ignoresCase() ? Pattern.CASE_INSENSITIVE : 0));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "the regex is not valid: %s at %s. It must be in RE2's syntax, which has no look-around and no back-references"
              .formatted(e.getDescription(), Printable.quote(e.getPattern())),
          e);
    }
  }
}
