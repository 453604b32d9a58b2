package org.nestner.internal.tokenizer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import org.nestner.internal.json.JsonObject;

/** Reads the values of {@code tokenizer.json} that may be left out or have many forms. */
final class Settings {
  /** Keeps ids, and the tables that they index, well within an int. */
  static final int LARGEST_ID = (1 << 24) - 1;

  private Settings() {}

  static boolean flag(JsonObject json, String key, boolean otherwise) {
    return json.has(key) ? json.bool(key) : otherwise;
  }

  static String text(JsonObject json, String key, String otherwise) {
    return json.has(key) ? json.string(key) : otherwise;
  }

  static int id(JsonNode value, JsonObject owner, String key) {
    if (!value.isInt() || value.intValue() < 0 || value.intValue() > LARGEST_ID) {
      throw owner.invalid(key, "must hold ids from 0 to " + LARGEST_ID);
    }
    return value.intValue();
  }

  /** The {@code vocab} of a model that lists its pieces as an object. */
  static Map<String, Integer> vocabulary(JsonObject model) {
    JsonNode entries = model.raw("vocab");
    if (!entries.isObject() || entries.isEmpty()) {
      throw model.invalid("vocab", "must map pieces to ids");
    }
    Map<String, Integer> ids = new HashMap<>(2 * entries.size());
    for (Map.Entry<String, JsonNode> entry : entries.properties()) {
      ids.put(entry.getKey(), id(entry.getValue(), model, "vocab"));
    }
    return ids;
  }

  static RuntimeException unsupportedType(JsonObject json, String supported) {
    return json.invalid(
        "type", "is \"" + json.string("type") + "\"; the supported ones are " + supported);
  }
}
