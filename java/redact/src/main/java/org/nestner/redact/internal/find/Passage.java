package org.nestner.redact.internal.find;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.DecodedText;
import org.nestner.redact.internal.text.Labels;

/** One field of a record, in the forms in which the models read it. */
final class Passage {
  /** The {@code personal} model learned to read line breaks as this word. */
  private static final char LINE_BREAK = '¶';

  /** It learned from samples of a few lines, so a long text is cut about this often. */
  private static final int SAMPLE_LENGTH = 400;

  private final DecodedText decoded;
  private final String prefix;
  private final @Nullable String keyLabel;
  private final List<Span> otherScripts = new ArrayList<>();
  private final String inLatin;

  Passage(String name, String value) {
    decoded = new DecodedText(value);
    List<String> key = Keys.words(name);
    key = key.subList(Math.max(0, key.size() - 4), key.size());
    // In a path such as product.name, every part counts, but user.name is no user name.
    keyLabel = name.endsWith("user.name") ? Labels.PERSON : Keys.ofKey(key);
    prefix = key.isEmpty() ? "" : String.join(" ", key) + ": ";
    inLatin = maskOtherScripts(prefix + text());
  }

  DecodedText decoded() {
    return decoded;
  }

  String text() {
    return decoded.text();
  }

  /** The whole value, if the field's name says what it is. */
  List<Span> keyedValue() {
    String value = text().strip();
    int start = text().indexOf(value);
    return keyLabel != null && KeyedValues.fits(keyLabel, value)
        ? List.of(new Span(start, start + value.length(), keyLabel, KeyedValues.SCORE))
        : List.of();
  }

  List<Span> otherScripts() {
    return otherScripts;
  }

  /** The field's name and text, with an x for each letter of another script. */
  String withName() {
    return inLatin;
  }

  /** The same, with the layout made visible. A line break remains only where a sample ends. */
  String withLayout() {
    char[] chars = inLatin.toCharArray();
    int sampleStart = 0;
    char last = LINE_BREAK;
    for (int at = 0; at < chars.length; at++) {
      char c = chars[at];
      boolean breaks = Character.isWhitespace(c) && c != ' ' && c != '\t';
      boolean blankLine = breaks && last == LINE_BREAK && c != '\r' && chars[Math.max(0, at - 1)] != '\r';
      boolean afterSentence = c <= ' ' && last == '.' && at > 4 && isLowerCase(chars, at - 5, at - 1);
      int length = at - sampleStart;
      if ((length > SAMPLE_LENGTH && (blankLine || afterSentence))
          || (length > 2 * SAMPLE_LENGTH && breaks)) {
        chars[at] = '\n';
        sampleStart = at;
        last = LINE_BREAK;
      } else if (breaks) {
        chars[at] = last == LINE_BREAK ? ' ' : LINE_BREAK;
        last = LINE_BREAK;
      } else if (c > ' ') {
        last = c;
      }
    }
    return new String(chars);
  }

  /** Mentions in {@link #withName} or {@link #withLayout}, as spans of the text. */
  List<Span> inText(List<Mention> mentions) {
    List<Span> found = new ArrayList<>(mentions.size());
    for (Mention mention : mentions) {
      int start = Math.max(0, mention.start() - prefix.length());
      int end = mention.end() - prefix.length();
      if (end > start) {
        found.add(new Span(start, end, mention.label(), mention.score()));
      }
    }
    return found;
  }

  private static boolean isLowerCase(char[] chars, int from, int to) {
    for (int at = from; at < to; at++) {
      if (!Character.isLowerCase(chars[at])) {
        return false;
      }
    }
    return true;
  }

  private String maskOtherScripts(String all) {
    char[] masked = null;
    for (int at = 0; at < all.length(); at++) {
      int end = at;
      while (end < all.length() && isOtherScript(all.codePointAt(end), end > at)) {
        end += Character.charCount(all.codePointAt(end));
      }
      if (end > at) {
        masked = masked == null ? all.toCharArray() : masked;
        for (int i = at; i < end; i++) {
          masked[i] = Character.isUpperCase(masked[i]) ? 'X' : 'x';
        }
        // A letter alone is a symbol, as in "5 μg".
        if (at >= prefix.length() && (end - at > 1 || Character.isIdeographic(all.charAt(at)))) {
          otherScripts.add(
              new Span(at - prefix.length(), end - prefix.length(), Labels.OTHER_SCRIPT, 0.5f));
        }
        at = end - 1;
      }
    }
    return masked == null ? all : new String(masked);
  }

  private static boolean isOtherScript(int c, boolean withinWord) {
    if (c < 0x370) {
      return false;
    }
    UnicodeScript script = UnicodeScript.of(c);
    return Character.isAlphabetic(c)
        && script != UnicodeScript.LATIN
        && (withinWord || script != UnicodeScript.COMMON);
  }
}
