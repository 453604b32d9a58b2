package org.nestner.corpus.internal.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.Mark;
import org.nestner.corpus.internal.StoredAnnotation;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;

/** Finds the mentions of a JSON line, in our shape or in those of spaCy, Prodigy and Doccano. */
final class JsonMentions {
  static final String ENTITIES = "entities";

  /** A mention as the line states it. */
  record Stated(Claim claim, @Nullable Float score, @Nullable Integer pass) {
    StoredAnnotation range() {
      return claim.fragments().get(0);
    }

    Mark at(StoredAnnotation placed) {
      return new Mark(placed, score, pass);
    }
  }

  private JsonMentions() {}

  /** The mentions, or nothing if the line has no member for them. {@code entities} wins. */
  static Optional<List<Stated>> of(JsonObject line, String origin) {
    if (line.has(ENTITIES)) {
      return Optional.of(list(line, ENTITIES, origin));
    }
    if (line.has("spans") || line.has("ents")) {
      return Optional.of(spans(line, origin));
    }
    for (String key : List.of("label", "labels")) {
      if (line.has(key) && line.raw(key).isArray()) {
        return Optional.of(list(line, key, origin));
      }
    }
    // Prodigy leaves "spans" out of a task in which nothing was marked.
    return line.has("_task_hash") ? Optional.of(List.of()) : Optional.empty();
  }

  /** Whether it is a Prodigy task that its annotator rejected or passed over. */
  static boolean isDeclined(JsonObject line) {
    return (line.has("spans") || line.has("_task_hash"))
        && line.has("answer")
        && Set.of("reject", "ignore").contains(line.raw("answer").asText());
  }

  private static List<Stated> spans(JsonObject line, String origin) {
    List<Stated> all = new ArrayList<>();
    if (line.has("spans") && line.raw("spans").isObject()) {
      JsonObject groups = line.object("spans");
      groups.keys().forEach(group -> all.addAll(list(groups, group, origin)));
    } else if (line.has("spans")) {
      all.addAll(list(line, "spans", origin));
    }
    if (line.has("ents")) {
      all.addAll(list(line, "ents", origin));
    }
    // spaCy's entities and span groups often repeat each other.
    Set<StoredAnnotation> seen = new HashSet<>();
    return all.stream().filter(stated -> seen.add(stated.range())).toList();
  }

  private static List<Stated> list(JsonObject holder, String key, String origin) {
    JsonNode items = holder.raw(key);
    if (!items.isArray()) {
      throw holder.invalid(key, "must be a list of mentions");
    }
    List<Stated> stated = new ArrayList<>();
    for (JsonNode item : items) {
      String name = key + "[" + stated.size() + "]";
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
      stated.add(stated(mention, '"' + name + '"', origin));
    }
    return stated;
  }

  private static Stated stated(JsonObject mention, String name, String origin) {
    int start = mention.integer(key(mention, "start", "start_offset"), 0, Integer.MAX_VALUE - 1);
    int end = mention.integer(key(mention, "end", "end_offset"), start + 1, Integer.MAX_VALUE);
    String labelKey = key(mention, "label", "type");
    String label = mention.string(labelKey);
    if (label.isBlank()) {
      throw mention.invalid(labelKey, "is blank");
    }
    JsonNode score = optional(mention, "score");
    JsonNode pass = optional(mention, "pass");
    return new Stated(
        new Claim(
            origin,
            name,
            List.of(StoredAnnotation.read(start, end, label)),
            optional(mention, "text").textValue()),
        score.isNumber() && Float.isFinite(score.floatValue()) ? score.floatValue() : null,
        pass.isInt() ? pass.intValue() : null);
  }

  private static String key(JsonObject mention, String usual, String other) {
    return mention.has(usual) || !mention.has(other) ? usual : other;
  }

  private static JsonNode optional(JsonObject mention, String key) {
    return mention.has(key) ? mention.raw(key) : MissingNode.getInstance();
  }
}
