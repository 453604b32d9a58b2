package org.nestner.redact.internal.find;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nestner.redact.Field;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.DecodedText;
import org.nestner.redact.internal.text.Labels;

/** One field of a record, in the forms in which the models read it. */
final class Passage {
  /** From here on, one character can be a name. */
  private static final char FIRST_EAST_ASIAN = 0x2E80;

  /** Circled and mathematical letters belong to no script, yet spell names. */
  private static final int FIRST_FANCY_LETTER = 0x24B6;

  /**
   * What a recognizer reads.
   *
   * @param prefix how many characters stand before the field's text
   */
  record Form(String text, int prefix) {}

  private final DecodedText decoded;
  private final String prefix;
  private final @Nullable String keyLabel;
  private final List<Span> otherScripts = new ArrayList<>();
  private final String masked;

  Passage(Field field) {
    String name = field.name();
    decoded = new DecodedText(field.text());
    List<String> key = Keys.words(name);
    key = key.subList(Math.max(0, key.size() - 4), key.size());
    // In a path such as product.name, every part counts, but user.name is no user name.
    keyLabel = name.endsWith("user.name") ? Labels.PERSON : Keys.ofKey(key);
    prefix = key.isEmpty() ? "" : String.join(" ", key) + ": ";
    masked = maskOtherScripts(prefix + text());
  }

  DecodedText decoded() {
    return decoded;
  }

  String text() {
    return decoded.text();
  }

  /** The whole value, if the field's name says what it is. */
  Optional<Span> keyedValue() {
    String value = text().strip();
    int start = text().indexOf(value);
    return keyLabel != null && KeyedValues.fits(keyLabel, value)
        ? Optional.of(new Span(start, start + value.length(), keyLabel, KeyedValues.SCORE))
        : Optional.empty();
  }

  List<Span> otherScripts() {
    return otherScripts;
  }

  Form whole() {
    return new Form(text(), 0);
  }

  /** The text, with an x for each letter of another script. */
  Form inLatin() {
    return new Form(masked.substring(prefix.length()), 0);
  }

  /** The same, after the field's name. */
  Form withName() {
    return new Form(masked, prefix.length());
  }

  /** The same, with the layout made visible. */
  Form withLayout() {
    return new Form(Layout.shown(masked), prefix.length());
  }

  private String maskOtherScripts(String all) {
    char[] chars = null;
    for (int at = 0; at < all.length(); at++) {
      int end = at;
      while (end < all.length() && isOtherScript(all.codePointAt(end), end > at)) {
        end += Character.charCount(all.codePointAt(end));
      }
      if (end > at) {
        chars = chars == null ? all.toCharArray() : chars;
        for (int i = at; i < end; i++) {
          chars[i] = Character.isUpperCase(chars[i]) ? 'X' : 'x';
        }
        // A letter alone is a symbol, as in "5 μg".
        if (at >= prefix.length() && (end - at > 1 || all.charAt(at) >= FIRST_EAST_ASIAN)) {
          otherScripts.add(
              new Span(at - prefix.length(), end - prefix.length(), Labels.OTHER_SCRIPT, 0.5f));
        }
        at = end - 1;
      }
    }
    return chars == null ? all : new String(chars);
  }

  private static boolean isOtherScript(int c, boolean withinWord) {
    if (c < 0x370) {
      return false;
    }
    if (withinWord && Character.getType(c) == Character.NON_SPACING_MARK) {
      return true;
    }
    UnicodeScript script = UnicodeScript.of(c);
    return Character.isAlphabetic(c)
        && script != UnicodeScript.LATIN
        && (withinWord || script != UnicodeScript.COMMON || c >= FIRST_FANCY_LETTER);
  }
}
