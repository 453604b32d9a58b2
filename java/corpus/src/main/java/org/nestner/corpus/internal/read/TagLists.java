package org.nestner.corpus.internal.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.nestner.corpus.Annotation;
import org.nestner.internal.json.JsonObject;
import org.nestner.io.internal.Printable;

/** Reads a JSON list with a tag for each token, as Hugging Face's data sets have. */
final class TagLists {
  private static final List<String> KEYS =
      List.of("ner_tags", "ner_labels", "ner", "tags", "labels", "label");

  /** GermEval's inner layer. */
  private static final String NESTED = "nested_ner_tags";

  private final List<String> names;
  private final UnaryOperator<String> naming;
  private final ConllTags decoder;
  private final ConllTags unprefixed;

  TagLists(Context context) {
    this.names = context.options().tagNames();
    this.naming = TagStyle.naming(names);
    this.decoder = new ConllTags(context);
    this.unprefixed = new ConllTags(context);
    unprefixed.allowAnyRun();
  }

  /** The member that holds the tags. Under a general name, a list must look like tags. */
  static Optional<String> key(JsonObject json, int tokens) {
    return KEYS.stream()
        .filter(key -> holdsValues(json, key))
        .filter(
            key ->
                key.startsWith("ner")
                    || (json.raw(key).size() == tokens
                        && cells(json, key).stream()
                            .anyMatch(
                                cell ->
                                    isNumber(cell)
                                        || TagStyle.isOutside(cell)
                                        || cell.matches("[BISU][-_].+"))))
        .findFirst();
  }

  static boolean holdsValues(JsonObject json, String key) {
    return json.has(key)
        && json.raw(key).isArray()
        && (json.raw(key).isEmpty() || json.raw(key).get(0).isValueNode());
  }

  List<Annotation> read(JsonObject json, String key, int tokens, String origin) {
    List<String> layers =
        key.equals(KEYS.get(0)) && holdsValues(json, NESTED) ? List.of(key, NESTED) : List.of(key);
    return layers.stream().flatMap(layer -> decode(json, layer, tokens, origin).stream()).toList();
  }

  private List<Annotation> decode(JsonObject json, String key, int tokens, String origin) {
    List<String> cells = cells(json, key);
    if (cells.size() != tokens) {
      throw json.invalid(key, "has " + cells.size() + " tags for " + tokens + " tokens");
    }
    boolean areNumbers = cells.stream().allMatch(TagLists::isNumber);
    TagStyle style = TagStyle.of(areNumbers ? names : cells).orElse(TagStyle.USUAL);
    List<String> tags = cells.stream().map(areNumbers ? naming : style::toUsual).toList();
    for (String tag : tags) {
      if (!ConllTags.isTag(tag) && !ConllTags.isUnset(tag)) {
        throw json.invalid(
            key,
            areNumbers
                ? "holds numbers, such as " + tag + ". " + TagStyle.adviceOnNumbers(names)
                : "holds " + Printable.quote(tag) + ", which is not a tag, such as O or B-PER");
      }
    }
    return (style == TagStyle.NO_PREFIX ? unprefixed : decoder).decode(tags, origin);
  }

  private static List<String> cells(JsonObject json, String key) {
    List<String> cells = new ArrayList<>();
    json.raw(key).forEach(cell -> cells.add(cell.isValueNode() ? cell.asText() : cell.toString()));
    return cells;
  }

  private static boolean isNumber(String cell) {
    return ConllLayout.number(cell.startsWith("-") ? cell.substring(1) : cell) >= 0;
  }
}
