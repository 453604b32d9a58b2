package org.nestner.corpus.internal;

import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/** Writes JSON strings. */
public final class JsonText {
  private JsonText() {}

  public static String quote(List<String> texts) {
    return texts.stream().map(JsonText::quote).collect(Collectors.joining(",", "[", "]"));
  }

  public static String quote(String text) {
    StringBuilder escaped = new StringBuilder(text.length());
    com.fasterxml.jackson.core.io.JsonStringEncoder.getInstance().quoteAsString(text, escaped);
    StringBuilder quoted = new StringBuilder(escaped.length() + 2).append('"');
    for (int at = 0; at < escaped.length(); ) {
      int c = escaped.codePointAt(at);
      at += Character.charCount(c);
      // UTF-8 cannot hold a lone surrogate, and some readers end a line at the other three.
      if (Character.getType(c) == Character.SURROGATE || c == 0x85 || c == 0x2028 || c == 0x2029) {
        quoted.append("\\u").append(HexFormat.of().toHexDigits((char) c));
      } else {
        quoted.appendCodePoint(c);
      }
    }
    return quoted.append('"').toString();
  }
}
