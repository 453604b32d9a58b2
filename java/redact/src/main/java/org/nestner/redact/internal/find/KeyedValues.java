package org.nestner.redact.internal.find;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.Labels;
import org.nestner.redact.internal.text.Words;

/** Finds values by their keys, in forms, JSON, XML, settings and logs: {@code password=…}. */
final class KeyedValues {
  static final float SCORE = 0.9f;

  private static final int LONGEST_KEY = 48;
  private static final Set<String> EMPTY =
      Words.setOf(
          "null none nil n/a na true false yes no unknown undefined required optional string tbd");

  private static final Pattern GAP = Pattern.compile("[=>]?[ \\t]{0,40}+(?:\\*\\* ?)?");
  private static final Pattern QUOTED =
      Pattern.compile("\"([^\"\\n]{0,500}+)\"|'([^'\\n]{0,500}+)'(?!\\w)|`([^`\\n]{0,500}+)`");
  private static final Pattern ELEMENT = Pattern.compile("([^<\\n]{1,500}+)</");
  private static final Pattern PASSWORD =
      Pattern.compile("(?:(?:Bearer|Basic) )?(?![{\\[] ?[\"\\n])(\\S++)");
  private static final Pattern TOKEN = Pattern.compile("@?([^\\s,;&|\"'<>(){}\\[\\]]{2,100}+)");
  private static final Pattern CAPITALISED =
      Pattern.compile(
          "(\\p{Lu}[\\p{L}\\p{M}'’-]{0,40}+(?: \\p{Lu}[\\p{L}\\p{M}'’-]{0,40}+){0,3})"
              + "(?=[ \\t]{0,9}(?:[,;|)}<\\r\\n]|$))");

  private KeyedValues() {}

  static void find(String text, List<Span> found) {
    for (int at = 1; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == ':' || c == '=' || c == '>') {
        String label = Keys.ofKey(Keys.words(keyBefore(text, at)));
        Span value = label == null ? null : valueAfter(text, at, label);
        if (value != null) {
          found.add(value);
          at = value.end() - 1;
        }
      }
    }
  }

  /** Whether a whole value, such as a cell, can be what its key says. */
  static boolean fits(String label, String value) {
    if (EMPTY.contains(value.toLowerCase(Locale.ROOT))
        || value.codePoints().noneMatch(Character::isLetterOrDigit)) {
      return false;
    }
    long spaces = value.chars().filter(Character::isWhitespace).count();
    int digits = Words.countDigits(value);
    return switch (label) {
      case Labels.HARMLESS -> false;
      case Labels.SECRET -> true;
      case Labels.BIRTH_DATE -> digits > 0 && spaces < 6;
      case Labels.ADDRESS -> spaces < 20;
      case Labels.EMAIL -> spaces == 0 && value.contains("@");
      case Labels.USERNAME -> spaces == 0;
      case Labels.PERSON, Labels.GPE, Labels.ORG -> spaces < 6;
      default -> digits >= 3 && value.length() - digits < 20;
    };
  }

  private static String keyBefore(String text, int separator) {
    int end = separator;
    while (end > 0 && separator - end < 3 && "\"'* ".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    boolean isTag = text.charAt(separator) == '>';
    int start = end;
    while (start > 0 && end - start < LONGEST_KEY && isInKey(text.charAt(start - 1))) {
      start--;
    }
    return isTag && (start == 0 || text.charAt(start - 1) != '<') ? "" : text.substring(start, end);
  }

  private static boolean isInKey(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '-' || c == ' ' || c == '.';
  }

  private static @Nullable Span valueAfter(String text, int separator, String label) {
    Matcher gap = GAP.matcher(text).region(separator + 1, text.length());
    int start = gap.lookingAt() ? gap.end() : separator + 1;
    Span value = match(text.charAt(separator) == '>' ? ELEMENT : QUOTED, text, start, label);
    if (value == null && text.charAt(separator) != '>') {
      value = unquoted(text, start, label, text.charAt(separator) == '=');
    }
    return value != null && fits(label, value.in(text)) ? value : null;
  }

  /** Where such a value ends is clear only for some labels. The models find the others. */
  private static @Nullable Span unquoted(String text, int start, String label, boolean inCode) {
    if (Labels.isName(label)) {
      Span name = match(CAPITALISED, text, start, label);
      return name == null && inCode ? match(TOKEN, text, start, label) : name;
    }
    if (!label.equals(Labels.SECRET) && !label.equals(Labels.USERNAME)) {
      return null;
    }
    Span value = match(label.equals(Labels.SECRET) ? PASSWORD : TOKEN, text, start, label);
    if (value == null) {
      return null;
    }
    // "Password: must have eight letters" and "User: hello there" go on as a sentence.
    int end = value.end();
    boolean goesOn = end + 1 < text.length() && Character.isLetter(text.charAt(end + 1));
    List<String> words = Words.keys(value.in(text));
    if (!inCode
        && goesOn
        && text.charAt(end) == ' '
        && words.stream().allMatch(Words::isOrdinary)) {
      return null;
    }
    return ",;.".indexOf(text.charAt(end - 1)) >= 0 ? value.at(value.start(), end - 1) : value;
  }

  private static @Nullable Span match(Pattern pattern, String text, int start, String label) {
    Matcher value = pattern.matcher(text).region(start, text.length());
    for (int group = value.lookingAt() ? value.groupCount() : 0; group > 0; group--) {
      if (value.start(group) >= 0) {
        return new Span(value.start(group), value.end(group), label, SCORE);
      }
    }
    return null;
  }
}
