package org.nestner.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.File;
import java.util.regex.Pattern;
import org.nestner.internal.json.Json;

/** What a model may say of its sources. Models get shared, so it holds no maker's folders. */
public final class Provenance {
  private static final Pattern HUB_ID = Pattern.compile("\\w[\\w.-]*/\\w[\\w.-]*");

  private Provenance() {}

  /** The last name of a path. A hub id, or any other bare name, stays whole. */
  public static String nameOf(String source) {
    boolean isHubId = HUB_ID.matcher(source).matches() && !new File(source).exists();
    if (isHubId || source.isEmpty()) {
      return source;
    }
    return new File(new File(source).getAbsoluteFile().toURI().normalize()).getName();
  }

  /** A copy of some settings in which every path is a name. Free text under {@code kept} stays. */
  public static JsonNode withoutPaths(JsonNode settings, String kept) {
    if (settings instanceof ObjectNode object) {
      ObjectNode copy = Json.object();
      object
          .properties()
          .forEach(
              member ->
                  copy.set(
                      member.getKey(),
                      member.getKey().equals(kept)
                          ? member.getValue()
                          : withoutPaths(member.getValue(), kept)));
      return copy;
    }
    if (settings instanceof ArrayNode list) {
      return list.arrayNode()
          .addAll(list.valueStream().map(item -> withoutPaths(item, kept)).toList());
    }
    return settings.isTextual() ? TextNode.valueOf(nameOf(settings.textValue())) : settings;
  }
}
