package org.nestner.corpus.internal.write;

import org.nestner.corpus.internal.Printable;

/** Escapes users' text, for an element or a quoted attribute alike. */
final class HtmlText {
  private HtmlText() {}

  static String escape(String text) {
    StringBuilder html = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            c -> {
              switch (c) {
                case '&' -> html.append("&amp;");
                case '<' -> html.append("&lt;");
                case '>' -> html.append("&gt;");
                case '"' -> html.append("&quot;");
                case '\'' -> html.append("&#39;");
                case '\n', '\r', '\t' -> html.append((char) c);
                case 0x0B, '\f', 0x85, 0x2028, 0x2029 -> html.append('\n');
                default -> html.appendCodePoint(Printable.isUnsafe(c) ? 0xFFFD : c);
              }
            });
    return html.toString();
  }
}
