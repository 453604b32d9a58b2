package org.nestner.corpus.internal.rules;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.nestner.internal.text.EditedText;

/** A regex cut into its tokens, and rewritten so that its classes and boundaries know Unicode. */
final class RegexSyntax {
  /** A noncharacter, which stands at each word boundary of a {@linkplain #marked marked} text. */
  private static final String MARK = "\uFFFF";

  private static final String WORD = "\\pL\\pM\\pN_";
  private static final String ESCAPE = "\\\\(?:[pPx]\\{[^}]*\\}|[pP].|x..|[0-7]{1,3}|.)";
  private static final String REPETITION = "\\{(?:\\d*,)?(\\d{1,9}),?\\}";
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\\\\Q.*?(?:\\\\E|$)|%s|\\[\\^?\\]?(?:\\[:\\^?\\w+:\\]|\\\\.|[^\\]\\\\])*\\]|%s|\\(\\?(?:P?<\\w+>|[a-zA-Z-]*[:)])|."
              .formatted(ESCAPE, REPETITION));
  private static final Pattern IN_CLASS = Pattern.compile("(?s)" + ESCAPE + "|.");
  private static final Pattern COUNT = Pattern.compile(REPETITION);
  private static final Pattern CODE_POINT = Pattern.compile("\\\\x\\{?([0-9a-fA-F]{1,5})\\}?");

  private final List<String> tokens;

  RegexSyntax(String regex) {
    tokens = split(TOKEN, regex);
  }

  /** Its size once RE2 has written its counted repetitions out. Nested ones multiply. */
  double writtenOut() {
    Deque<Double> beforeGroups = new ArrayDeque<>();
    double size = 0;
    double last = 0;
    for (String token : tokens) {
      Matcher count = COUNT.matcher(token);
      if (count.matches()) {
        double repeated = last * Math.max(1, Integer.parseInt(count.group(1)));
        size += repeated - last;
        last = repeated;
      } else if (token.startsWith("(") && !token.endsWith(")")) {
        beforeGroups.push(size);
      } else if (token.equals(")") && !beforeGroups.isEmpty()) {
        last = size - beforeGroups.pop();
      } else {
        size++;
        last = 1;
      }
    }
    return size;
  }

  /** The regex, with the characters that it names by their numbers written as themselves. */
  String withCharacters() {
    return rewritten(
        token ->
            split(IN_CLASS, token).stream()
                .map(
                    part -> {
                      Matcher number = CODE_POINT.matcher(part);
                      return number.matches()
                          ? Character.toString(Integer.parseInt(number.group(1), 16))
                          : part;
                    })
                .collect(Collectors.joining()));
  }

  /** The regex, with {@code \w} and {@code \W} for the letters and digits of every script. */
  String withUnicodeClasses() {
    return rewritten(RegexSyntax::unicode);
  }

  boolean hasBoundary() {
    return tokens.contains("\\b") && !tokens.contains("\\B");
  }

  /**
   * The regex for a marked text. RE2's {@code \b} knows only ASCII and cannot be changed, so there
   * it reads a mark, and everything else passes over marks.
   */
  String overMarks() {
    return rewritten(
        token -> {
          if (token.equals("\\b")) {
            return MARK;
          }
          if (token.startsWith("\\Q")) {
            String literal = token.substring(2).replaceFirst("\\\\E$", "");
            return new RegexSyntax(Pattern.quote(literal)).overMarks();
          }
          boolean isOperator =
              "()|*+?^".contains(token.substring(0, 1))
                  || token.equals("\\A")
                  || COUNT.matches(token);
          return isOperator ? token : "(?:" + MARK + "*" + withoutMark(unicode(token)) + ")";
        });
  }

  /** The text with marks at its word boundaries: two, since one may end a group and a regex. */
  static EditedText marked(String text) {
    EditedText.Editor editor = new EditedText.Editor(text);
    boolean wasInWord = false;
    for (int at = 0, c; at <= text.length(); at += Character.charCount(c)) {
      c = at < text.length() ? text.codePointAt(at) : ' ';
      if (isInWord(c) != wasInWord) {
        editor.replace(at, at, MARK + MARK);
        wasInWord = !wasInWord;
      }
    }
    return editor.finish();
  }

  static boolean isMark(char c) {
    return c == MARK.charAt(0);
  }

  static boolean isInWord(int c) {
    return switch (Character.getType(c)) {
      case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK -> true;
      default -> c == '_' || Character.isLetterOrDigit(c);
    };
  }

  private static String unicode(String token) {
    if (token.startsWith("[")) {
      List<String> parts = split(IN_CLASS, token);
      // "[^\W\d]" is how people write a letter.
      if (token.startsWith("[^") && parts.contains("\\W")) {
        String letters = "[\\pL\\pM" + (parts.contains("\\d") ? "" : "\\pN");
        return token.matches("\\[\\^(\\\\W|\\\\d|_)+]")
            ? letters + (parts.contains("_") ? "]" : "_]")
            : token;
      }
      return parts.stream()
          .map(part -> part.equals("\\w") ? WORD : part.equals("\\W") ? "\\pP\\pS\\pZ\\s" : part)
          .collect(Collectors.joining());
    }
    return token.equals("\\w") ? "[" + WORD + "]" : token.equals("\\W") ? "[^" + WORD + "]" : token;
  }

  private static String withoutMark(String atom) {
    if (atom.startsWith("[^") && !atom.startsWith("[^]") && !atom.startsWith("[^-")) {
      return "[^" + MARK + atom.substring(2);
    }
    return switch (atom) {
      case "\\S" -> "[^\\s" + MARK + "]";
      case "\\D" -> "[^\\d" + MARK + "]";
      default -> atom;
    };
  }

  private String rewritten(UnaryOperator<String> rewrite) {
    return tokens.stream().map(rewrite).collect(Collectors.joining());
  }

  private static List<String> split(Pattern token, String text) {
    List<String> tokens = new ArrayList<>();
    for (Matcher found = token.matcher(text); found.find(); ) {
      tokens.add(found.group());
    }
    return tokens;
  }
}
