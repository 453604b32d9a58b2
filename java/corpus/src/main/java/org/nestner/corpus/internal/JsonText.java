package org.nestner.corpus.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Writes JSON values. */
public final class JsonText {
  /** UTF-8 cannot hold a lone surrogate, and some readers end a line at the other three. */
  private static final Pattern UNFIT = Pattern.compile("[\\p{Cs}\\x85\\u2028\\u2029]");

  /** Set up on first use, since that is slow and most output needs only strings. */
  private static final class Trees {
    static final JsonMapper MAPPER = new JsonMapper();
  }

  private JsonText() {}

  /** A string, a number, a list or a tree of nodes, on one line. */
  public static String of(Object value) {
    if (value instanceof String text) {
      StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
      JsonStringEncoder.getInstance().quoteAsString(text, quoted);
      return escapeUnfit(quoted.append('"').toString());
    }
    try {
      return escapeUnfit(Trees.MAPPER.writeValueAsString(value));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String escapeUnfit(String json) {
    for (int i = 0; i < json.length(); i++) {
      char c = json.charAt(i);
      if (c == 0x85 || c == 0x2028 || c == 0x2029 || Character.isSurrogate(c)) {
        return UNFIT
            .matcher(json)
            .replaceAll(unfit -> "\\\\u" + HexFormat.of().toHexDigits(unfit.group().charAt(0)));
      }
    }
    return json;
  }
}
