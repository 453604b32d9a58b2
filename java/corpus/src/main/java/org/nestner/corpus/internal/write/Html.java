package org.nestner.corpus.internal.write;

import java.util.regex.Pattern;
import org.nestner.io.internal.Printable;

/** Users' text in a page. */
public final class Html {
  private static final Pattern OTHER_LINE_ENDS = Pattern.compile("[\\v&&[^\\r]]");

  private Html() {}

  /** For an element or a quoted attribute. Controls other than tabs and line ends become U+FFFD. */
  public static String of(String text) {
    StringBuilder html = new StringBuilder();
    OTHER_LINE_ENDS
        .matcher(text)
        .replaceAll("\n")
        .codePoints()
        .forEach(
            c ->
                html.append(
                    switch (c) {
                      case '&' -> "&amp;";
                      case '<' -> "&lt;";
                      case '>' -> "&gt;";
                      case '"' -> "&quot;";
                      case '\'' -> "&#39;";
                      case '\t', '\n', '\r' -> Character.toString(c);
                      default -> Character.toString(Printable.isUnsafe(c) ? 0xFFFD : c);
                    }));
    return html.toString();
  }
}
