package org.nestner.documents.internal.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.parser.Parser;

/** What a page holds beside its visible text: attributes, comments, scripts and styles. */
final class HtmlValues {
  static final String ENTITY = "&#?\\w++;?";

  private static final Pattern ENTITIES = Pattern.compile(ENTITY);
  private static final Pattern EMBEDDED_FILE =
      Pattern.compile("(?i)data:[\\w/+.;=-]{0,100}?;base64,[\\w+/=%\\r\\n-]*+");

  /** The comments, strings and links of a style sheet. Fonts are named after people and places. */
  private static final Pattern IN_STYLE =
      Pattern.compile(
          "font(?:-family)?\\s*+:(?:&\\w++;|[^;}/]){0,300}+"
              + "|/\\*(.*?)(?:\\*/|\\z)|\"([^\"]*+)\"|'([^']*+)'|url\\(([^)\"']++)\\)",
          Pattern.DOTALL | Pattern.CASE_INSENSITIVE);

  private static final Pattern UNSAFE_IN_CODE = Pattern.compile("[^\\w @.+,:=#%?()/*-]");

  /** Attributes whose values are keywords, sizes and shapes. */
  private static final Pattern KEYWORDS =
      Pattern.compile(
          "align|bgcolor|border|cellpadding|cellspacing|charset|color|colspan|d|dir|face|height"
              + "|http-equiv|lang|media|method|points|rel|role|rowspan|size|target|type|valign"
              + "|viewbox|width|xml:lang|xmlns(:.*)?");

  /** The range of its value includes the quotes. */
  record Attribute(String name, int start, int end) {}

  private final String source;
  private final Context context;
  private final List<Part> parts = new ArrayList<>();

  HtmlValues(String source, Context context) {
    this.source = source;
    this.context = context;
  }

  List<Part> parts() {
    return parts;
  }

  void addText(int start, int end) {
    aroundFiles(start, end, (from, to) -> decoded("", from, to, HtmlValues::escape));
  }

  void addScript(int start, int end) {
    aroundFiles(
        start,
        end,
        (from, to) ->
            Value.unescaped(source, from, to, JsonValues.ESCAPE, JsonValues::unescape)
                .build("", HtmlValues::inScript));
  }

  void addStyle(int start, int end) {
    for (Matcher each = IN_STYLE.matcher(source).region(start, end); each.find(); ) {
      for (int group = 1; group <= each.groupCount(); group++) {
        if (each.start(group) >= 0) {
          addText(each.start(group), each.end(group));
        }
      }
    }
  }

  void addAttributes(List<Attribute> attributes) {
    String field =
        attributes.stream()
            .filter(each -> Set.of("name", "id", "property", "itemprop").contains(each.name))
            .map(each -> source.substring(each.start, each.end).replaceAll("[\"']", ""))
            .findFirst()
            .orElse("");
    for (Attribute attribute : attributes) {
      if (!KEYWORDS.matcher(attribute.name).matches() && attribute.end > attribute.start) {
        add(attribute, field);
      }
    }
  }

  /** For text and attributes. */
  static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }

  static void addEntity(Value.Builder text, MatchResult entity) {
    String reading = Parser.unescapeEntities(entity.group(), true);
    if (reading.equals(entity.group())) {
      for (int i = 0; i < reading.length(); i++) {
        text.add(reading.substring(i, i + 1), entity.start() + i, entity.start() + i + 1);
      }
    } else {
      text.add(reading, entity.start(), entity.end());
    }
  }

  private void add(Attribute attribute, String field) {
    char first = source.charAt(attribute.start);
    boolean isQuoted =
        (first == '"' || first == '\'')
            && attribute.end - attribute.start > 1
            && source.charAt(attribute.end - 1) == first;
    int start = attribute.start + (isQuoted ? 1 : 0);
    int end = attribute.end - (isQuoted ? 1 : 0);
    if (attribute.name.equals("style")) {
      addStyle(start, end);
      return;
    }
    String name =
        switch (attribute.name) {
          case "value", "content" -> field;
          default -> attribute.name.startsWith("data-") ? attribute.name.substring(5) : "";
        };
    boolean isCode = attribute.name.startsWith("on");
    aroundFiles(
        start,
        end,
        (from, to) ->
            decoded(
                name,
                from,
                to,
                text -> {
                  String escaped = escape(isCode ? inScript(text) : text);
                  return isQuoted ? escaped : escaped.replaceAll("\\s", "&#32;");
                }));
  }

  private Value decoded(String name, int start, int end, UnaryOperator<String> escape) {
    Value.Builder value = new Value.Builder();
    int copied = start;
    for (Matcher entity = ENTITIES.matcher(source).region(start, end); entity.find(); ) {
      value.copy(source, copied, entity.start());
      addEntity(value, entity);
      copied = entity.end();
    }
    value.copy(source, copied, end);
    return value.build(name, escape);
  }

  /** A picture or a file that is set into the page cannot be read, so it is removed. */
  private void aroundFiles(int start, int end, BiFunction<Integer, Integer, Value> value) {
    int at = start;
    for (Matcher file = EMBEDDED_FILE.matcher(source).region(start, end); file.find(); ) {
      parts.add(value.apply(at, file.start()));
      at = file.end();
      if (context.purpose() == Context.Purpose.REDACTING) {
        parts.add(Encoded.replacing(file.start(), file.end(), "data:,"));
        context.warnings().add("files set into a page, removed", context.file());
      }
    }
    parts.add(value.apply(at, end));
  }

  private static String inScript(String text) {
    return UNSAFE_IN_CODE
        .matcher(text)
        .replaceAll(
            unsafe ->
                Matcher.quoteReplacement(
                    unsafe
                        .group()
                        .chars()
                        .mapToObj(c -> JsonValues.unicodeEscape((char) c))
                        .collect(Collectors.joining())));
  }
}
