package org.nestner.corpus.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Writes JSON values. */
public final class JsonText {
  /** UTF-8 cannot hold a lone surrogate, and some readers end a line at the other three. */
  private static final Pattern UNFIT = Pattern.compile("[\\p{Cs}\\x85\\u2028\\u2029]");

  private static final JsonMapper MAPPER = new JsonMapper();

  private JsonText() {}

  /** A string, a number, a list or a tree of nodes, on one line. */
  public static String of(Object value) {
    try {
      return UNFIT
          .matcher(MAPPER.writeValueAsString(value))
          .replaceAll(c -> "\\\\u" + HexFormat.of().toHexDigits(c.group().charAt(0)));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
