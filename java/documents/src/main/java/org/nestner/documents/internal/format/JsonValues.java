package org.nestner.documents.internal.format;

import java.util.HexFormat;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** JSON's keys, strings and numbers, each of which stays valid JSON whatever is put into it. */
final class JsonValues {
  static final Pattern ESCAPE = Pattern.compile("\\\\(?:u\\p{XDigit}{4}|[\"'\\\\/bfnrt])");

  /** Half a surrogate pair has no UTF-8. */
  private static final Pattern NEEDS_ESCAPE = Pattern.compile("[\"\\\\\\x00-\\x1F\\p{Cs}]");

  private static final Pattern PLACEHOLDER = Pattern.compile("[A-Z_*]++");

  /** A hidden number becomes a string with this in front, so that it is restored as a number. */
  private static final String NUMBER_MARK = "#";

  private static final Pattern MARKED_NUMBER =
      Pattern.compile("\"#(-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?(?:[eE][+-]?\\d++)?|NaN|-?Infinity)\"");

  private JsonValues() {}

  /** {@code siblings} keeps two keys of an object from becoming one. */
  static Value key(CharSequence source, int start, int end, String text, Set<String> siblings) {
    if (PLACEHOLDER.matcher(text).matches()) {
      siblings.add('"' + text + '"');
    }
    return quoted("", source, start, end, text)
        .asKey()
        .framed(
            start,
            end,
            key -> {
              String free = key;
              for (int n = siblings.size() + 1; !siblings.add(free); n++) {
                free = key.substring(0, key.length() - 1) + " (" + n + ")\"";
              }
              return free;
            });
  }

  static Value string(
      String name, CharSequence source, int start, int end, String text, Context context) {
    Value value = quoted(name, source, start, end, text);
    if (!text.startsWith(NUMBER_MARK)) {
      return value;
    }
    if (context.restores()) {
      return value.framed(start, end, JsonValues::unmarked);
    }
    // A string such as "#4711" has its mark escaped, which keeps it a string when it is restored.
    return MARKED_NUMBER.matcher(source).region(start, end).matches()
        ? value.framed(start, end, json -> json.replaceFirst("^\"#", "\"\\\\u0023"))
        : value;
  }

  static Value number(String name, String text, int start) {
    return Value.verbatim(name, text, start, JsonValues::escape)
        .framed(start, start + text.length(), hidden -> '"' + NUMBER_MARK + hidden + '"');
  }

  private static String unmarked(String json) {
    Matcher number = MARKED_NUMBER.matcher(json);
    return number.matches() ? number.group(1) : json;
  }

  private static Value quoted(String name, CharSequence source, int start, int end, String text) {
    return text.length() == end - start - 2
        ? Value.verbatim(name, text, start + 1, JsonValues::escape)
        : Value.unescaped(source, start + 1, end - 1, ESCAPE, JsonValues::unescape)
            .build(name, JsonValues::escape);
  }

  static String unescape(String escape) {
    return switch (escape.charAt(1)) {
      case 'u' -> String.valueOf((char) HexFormat.fromHexDigits(escape, 2, 6));
      case '/' -> "/";
      default -> escape.translateEscapes();
    };
  }

  private static String escape(String text) {
    return NEEDS_ESCAPE
        .matcher(text)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    switch (match.group()) {
                      case "\"", "\\" -> "\\" + match.group();
                      case "\n" -> "\\n";
                      default -> unicodeEscape(match.group().charAt(0));
                    }));
  }

  static String unicodeEscape(char c) {
    return "\\u" + HexFormat.of().toHexDigits(c);
  }
}
