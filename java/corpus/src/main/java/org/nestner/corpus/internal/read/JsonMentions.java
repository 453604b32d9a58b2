package org.nestner.corpus.internal.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.internal.Warnings;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;

/** Reads a JSON list of mentions, in our shape or in those of spaCy, Prodigy and Doccano. */
final class JsonMentions {
  static final String ENTITIES = "entities";

  private JsonMentions() {}

  /** Whether Prodigy's annotator rejected this task or span, or passed over it. */
  static boolean isDeclined(JsonObject json) {
    return json.has("answer") && Set.of("reject", "ignore").contains(json.raw("answer").asText());
  }

  static List<Claim> spans(JsonObject line, String origin, Warnings warnings) {
    List<Claim> all = new ArrayList<>();
    if (line.has("spans") && line.raw("spans").isObject()) {
      JsonObject groups = line.object("spans");
      groups.keys().forEach(group -> all.addAll(list(groups, group, origin, warnings)));
    } else if (line.has("spans")) {
      all.addAll(list(line, "spans", origin, warnings));
    }
    if (line.has("ents")) {
      all.addAll(list(line, "ents", origin, warnings));
    }
    // spaCy's entities and span groups often repeat each other.
    Set<Annotation> seen = new HashSet<>();
    return all.stream().filter(stated -> seen.add(stated.range())).toList();
  }

  static List<Claim> list(JsonObject holder, String key, String origin, Warnings warnings) {
    JsonNode items = holder.raw(key);
    if (!items.isArray()) {
      throw holder.invalid(key, "must be a list of mentions");
    }
    List<Claim> stated = new ArrayList<>();
    for (int index = 0; index < items.size(); index++) {
      JsonNode item = items.get(index);
      String name = key + "[" + index + "]";
      JsonNode object = item;
      if (item.isArray() && item.size() == 3) {
        ObjectNode named = Json.object();
        named.set("start", item.get(0));
        named.set("end", item.get(1));
        object = named.set("label", item.get(2));
      } else if (!item.isObject()) {
        throw holder.invalid(name, "must be an object, or a list of start, end and label");
      }
      JsonObject mention =
          JsonObject.of(Json.object().set(name, object), problem -> new BadRecord(origin, problem))
              .object(name);
      if (isDeclined(mention)) {
        warnings.add("Prodigy spans that were rejected or ignored, left out", origin);
      } else {
        String label = label(mention, key(mention, "label", "type"));
        stated.add(
            claim(mention, label, optional(mention, "text").textValue(), '"' + name + '"', origin));
      }
    }
    return stated;
  }

  static Claim claim(
      JsonObject mention, String label, @Nullable String quote, String name, String origin) {
    int start = offset(mention, key(mention, "start", "start_offset"), 0);
    int end = offset(mention, key(mention, "end", "end_offset"), start + 1);
    JsonNode score = optional(mention, "score");
    JsonNode entity = optional(mention, "entity");
    JsonNode pass = optional(mention, "pass");
    Annotation range =
        new Annotation(
            start,
            end,
            label,
            score.isNumber() && Float.isFinite(score.floatValue()) ? score.floatValue() : null,
            pass.isInt() ? pass.intValue() : null,
            optional(mention, "rule").textValue(),
            optional(mention, "source").textValue(),
            entity.isInt() ? entity.intValue() : null,
            alternatives(optional(mention, "alternatives")));
    return new Claim(origin, name, List.of(range), quote);
  }

  private static List<Mention.Alternative> alternatives(JsonNode list) {
    List<Mention.Alternative> all = new ArrayList<>();
    for (JsonNode each : list) {
      float probability = each.path("probability").floatValue();
      if (each.path("label").isTextual() && Float.isFinite(probability)) {
        all.add(new Mention.Alternative(each.path("label").textValue(), probability));
      }
    }
    return all;
  }

  /** A whole number, also as a data frame or a spreadsheet writes it: 3.0, or "3". */
  static int offset(JsonObject holder, String key, int lowest) {
    JsonNode value = optional(holder, key);
    boolean isRespelled =
        !value.isInt() && value.isValueNode() && value.asText().matches(Claim.OFFSET);
    return isRespelled && Claim.offset(value.asText()) >= lowest
        ? Claim.offset(value.asText())
        : holder.integer(key, lowest, lowest == 0 ? Integer.MAX_VALUE - 1 : Integer.MAX_VALUE);
  }

  static String label(JsonObject holder, String key) {
    if (holder.string(key).isBlank()) {
      throw holder.invalid(key, "is blank");
    }
    return holder.string(key);
  }

  private static String key(JsonObject mention, String usual, String other) {
    return mention.has(usual) || !mention.has(other) ? usual : other;
  }

  private static JsonNode optional(JsonObject mention, String key) {
    return mention.has(key) ? mention.raw(key) : MissingNode.getInstance();
  }
}
