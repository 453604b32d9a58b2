package org.nestner.corpus.internal.read;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.nestner.corpus.Rule;
import org.nestner.io.internal.Printable;

/** Turns spaCy's token patterns into rules, where each token is one given word. */
final class TokenPatterns {
  private static final Pattern START = Pattern.compile("\\[\\s*\\{\\s*[\"']");

  private TokenPatterns() {}

  static boolean recognises(String pattern) {
    return START.matcher(pattern).lookingAt();
  }

  /** Throws {@link IllegalArgumentException} with a phrase that says what cannot be read. */
  static Rule rule(String label, JsonNode tokens) {
    List<String> words = new ArrayList<>();
    StringBuilder regex = new StringBuilder();
    boolean ignoresCase = false;
    boolean needsCase = false;
    for (JsonNode token : tokens) {
      String attribute = token.size() == 1 && token.isObject() ? token.fieldNames().next() : "";
      String word = token.path(attribute).textValue();
      if (word == null || word.isEmpty() || !attribute.matches("(?i)lower|orth|text")) {
        throw new IllegalArgumentException(
            "each of a pattern's tokens must be one word under LOWER, ORTH or TEXT, unlike "
                + Printable.shortened(token.toString(), 60)
                + ". Write the rule as a regex");
      }
      boolean isLower = attribute.equalsIgnoreCase("lower");
      ignoresCase |= isLower;
      needsCase |= !isLower && !word.toLowerCase(Locale.ROOT).equals(word.toUpperCase(Locale.ROOT));
      regex
          .append(words.isEmpty() ? "" : "\\s*")
          .append(boundary(word.codePointAt(0)))
          .append(isLower ? "(?i:" : "(?:")
          .append(com.google.re2j.Pattern.quote(word))
          .append(')')
          .append(boundary(word.codePointBefore(word.length())));
      words.add(word);
    }
    String phrase = String.join(" ", words);
    if (ignoresCase && needsCase) {
      return Rule.regex(label, regex.toString()).id(phrase);
    }
    return ignoresCase ? Rule.phrase(label, phrase).ignoreCase() : Rule.phrase(label, phrase);
  }

  private static String boundary(int edge) {
    return Character.isLetterOrDigit(edge) ? "\\b" : "";
  }
}
