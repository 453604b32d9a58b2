package org.nestner.corpus.internal;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes JSON strings. */
public final class JsonText {
  /** UTF-8 cannot hold a lone surrogate, and some readers end a line at the other three. */
  private static final Pattern UNFIT = Pattern.compile("[\\p{Cs}\\x85\\u2028\\u2029]");

  private JsonText() {}

  public static String quote(List<String> texts) {
    return texts.stream().map(JsonText::quote).collect(Collectors.joining(",", "[", "]"));
  }

  public static String quote(String text) {
    String escaped = new String(JsonStringEncoder.getInstance().quoteAsString(text));
    return '"'
        + UNFIT
            .matcher(escaped)
            .replaceAll(c -> "\\\\u" + HexFormat.of().toHexDigits(c.group().charAt(0)))
        + '"';
  }
}
