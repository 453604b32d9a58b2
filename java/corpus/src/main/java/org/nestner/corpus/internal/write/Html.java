package org.nestner.corpus.internal.write;

import com.google.common.html.HtmlEscapers;
import java.util.regex.Pattern;
import org.nestner.io.internal.Printable;

/** Users' text in a page. */
final class Html {
  private static final Pattern OTHER_LINE_ENDS = Pattern.compile("[\\v&&[^\\r]]");

  private Html() {}

  /** For an element or a quoted attribute. Controls other than tabs and line ends become U+FFFD. */
  static String of(String text) {
    int[] shown =
        OTHER_LINE_ENDS
            .matcher(text)
            .replaceAll("\n")
            .codePoints()
            .map(c -> Printable.isUnsafe(c) && "\t\n\r".indexOf(c) < 0 ? 0xFFFD : c)
            .toArray();
    return HtmlEscapers.htmlEscaper().escape(new String(shown, 0, shown.length));
  }
}
