package org.nestner.documents.internal.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.parser.Tag;

/**
 * An HTML page as one record. It is scanned, and not parsed into a tree, because a tree leaves out
 * what browsers ignore, such as a repeated attribute, and that would be copied through unread.
 */
final class HtmlPage {
  private static final Pattern MARKUP =
      Pattern.compile(
          "<!--(?<comment>.*?)(?:--!?>|\\z)|<[!?](?<declaration>[^>]*+)>?"
              + "|<(?<closing>/?)(?<tag>[a-zA-Z][\\w:-]*+)(?=[\\s/>])",
          Pattern.DOTALL);
  private static final Pattern ATTRIBUTE =
      Pattern.compile(
          "[\\s/]*+(?<name>[^\\s/>][^\\s/>=]*+)"
              + "(?:\\s*+=\\s*+(?<value>\"[^\"]*+\"?|'[^']*+'?|[^\\s>]*+))?");
  private static final Pattern TAG_END = Pattern.compile("[\\s/]*+>?");
  private static final Pattern DOCTYPE =
      Pattern.compile(
          "(?i)doctype\\s+html(?:\\s+public\\s+\"-//W3C//[^\"]*\""
              + "(?:\\s+\"https?://www\\.w3\\.org/[^\"]*\")?)?\\s*");

  /** Any other name of a tag or an attribute may be text that was not escaped. */
  private static final Pattern USUAL_NAME = Pattern.compile("[a-z][\\w:-]*+|[A-Z][A-Z\\d:_-]*+");

  private static final Pattern ENTITY_OR_SPACE = Pattern.compile(HtmlValues.ENTITY + "|\\s++");

  /** Tags that may stand inside a word. */
  private static final Set<String> INLINE =
      Set.of(
          ("a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark nobr o:p q s samp"
                  + " small span strike strong sub sup time tt u var wbr")
              .split(" ", -1));

  private final String source;
  private final HtmlValues values;
  private final Value.Builder text = new Value.Builder();
  private boolean isPreformatted;

  private HtmlPage(String source, Context context) {
    this.source = source;
    values = new HtmlValues(source, context);
  }

  /** The chunk's first part is the text that a reader sees. */
  static Chunk read(String source, Context context) {
    HtmlPage page = new HtmlPage(source, context);
    page.scan();
    List<Part> parts = new ArrayList<>(List.of(page.text.build("", HtmlValues::escape)));
    if (context.purpose() != Context.Purpose.EXTRACTING) {
      parts.addAll(page.values.parts());
    }
    return new Chunk(context.file(), source, parts);
  }

  private void scan() {
    int at = 0;
    for (Matcher markup = MARKUP.matcher(source); markup.find(at); ) {
      addText(at, markup.start());
      at = markup.end();
      if (markup.group("comment") != null) {
        values.addText(markup.start("comment"), markup.end("comment"));
      } else if (markup.group("tag") != null) {
        at = afterTag(markup);
      } else if (!DOCTYPE.matcher(markup.group("declaration")).matches()) {
        values.addText(markup.start("declaration"), markup.end("declaration"));
      }
    }
    addText(at, source.length());
  }

  private int afterTag(Matcher tag) {
    String name = tag.group("tag").toLowerCase(Locale.ROOT);
    boolean opens = tag.group("closing").isEmpty();
    if (!INLINE.contains(name)) {
      boolean isCell = name.equals("td") || name.equals("th");
      if (!text.endsWith(c -> c == '\n' || (isCell && c == '\t'))) {
        text.add(isCell ? "\t" : "\n", tag.start() + 1, tag.start() + 1);
      }
      isPreformatted = (name.equals("pre") || name.equals("textarea")) ? opens : isPreformatted;
    }
    if (!Tag.isKnownTag(name)) {
      addName(tag.start("tag"), tag.end("tag"));
    }
    int end = afterAttributes(tag.end());
    if (!opens || !(name.equals("script") || name.equals("style"))) {
      return end;
    }
    Matcher closing = Pattern.compile("(?i)</" + name + "[\\s/>]").matcher(source);
    int stop = closing.find(end) ? closing.start() : source.length();
    if (name.equals("script")) {
      values.addScript(end, stop);
    } else {
      values.addStyle(end, stop);
    }
    return stop;
  }

  private int afterAttributes(int start) {
    List<HtmlValues.Attribute> attributes = new ArrayList<>();
    int at = start;
    for (Matcher each = ATTRIBUTE.matcher(source);
        each.region(at, source.length()).lookingAt();
        at = each.end()) {
      addName(each.start("name"), each.end("name"));
      if (each.group("value") != null) {
        attributes.add(
            new HtmlValues.Attribute(
                each.group("name").toLowerCase(Locale.ROOT),
                each.start("value"),
                each.end("value")));
      }
    }
    values.addAttributes(attributes);
    Matcher end = TAG_END.matcher(source).region(at, source.length());
    return end.lookingAt() ? end.end() : at;
  }

  private void addName(int start, int end) {
    if (!USUAL_NAME.matcher(source).region(start, end).matches()) {
      values.addText(start, end);
    }
  }

  private void addText(int start, int end) {
    int copied = start;
    for (Matcher each = ENTITY_OR_SPACE.matcher(source).region(start, end); each.find(); ) {
      text.copy(source, copied, each.start());
      copied = each.end();
      if (source.charAt(each.start()) == '&') {
        HtmlValues.addEntity(text, each);
      } else if (isPreformatted) {
        text.copy(source, each.start(), each.end());
      } else if (!text.endsWith(Character::isWhitespace)) {
        text.add(" ", each.start(), each.end());
      }
    }
    text.copy(source, copied, end);
  }
}
