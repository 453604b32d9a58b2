package org.nestner.internal.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.nestner.internal.Names;

/** Typed access to a JSON object. Anything missing, mistyped or out of range is an error. */
public final class JsonObject {
  private final JsonNode node;
  private final String path;
  private final Function<String, ? extends RuntimeException> failure;
  private final Set<String> asked = new TreeSet<>();
  private final List<JsonObject> children = new ArrayList<>();

  private JsonObject(
      JsonNode node, String path, Function<String, ? extends RuntimeException> failure) {
    this.node = node;
    this.path = path;
    this.failure = failure;
  }

  /** Wraps a document; {@code failure} turns a problem into the exception to throw. */
  public static JsonObject of(JsonNode node, Function<String, ? extends RuntimeException> failure) {
    if (!node.isObject()) {
      throw failure.apply("it must hold a JSON object");
    }
    return new JsonObject(node, "", failure);
  }

  public static JsonObject parse(
      byte[] bytes, Function<String, ? extends RuntimeException> failure) {
    return of(Json.parse(bytes, failure), failure);
  }

  /** Whether the key is there and not null. */
  public boolean has(String key) {
    asked.add(key);
    return node.hasNonNull(key);
  }

  public List<String> keys() {
    List<String> keys = new ArrayList<>();
    node.fieldNames().forEachRemaining(keys::add);
    return keys;
  }

  /** The value as it is, unchecked. */
  public JsonNode raw(String key) {
    return get(key, value -> true, "a value");
  }

  public String string(String key) {
    return get(key, JsonNode::isTextual, "a string").textValue();
  }

  public boolean bool(String key) {
    return get(key, JsonNode::isBoolean, "true or false").booleanValue();
  }

  public int integer(String key, int lowest, int highest) {
    return get(
            key,
            value -> value.isInt() && value.intValue() >= lowest && value.intValue() <= highest,
            "a whole number from " + lowest + " to " + highest)
        .intValue();
  }

  public double number(String key) {
    return get(key, JsonObject::isFinite, "a number").doubleValue();
  }

  public double number(String key, double lowest, double highest) {
    return get(
            key,
            value ->
                isFinite(value) && value.doubleValue() >= lowest && value.doubleValue() <= highest,
            "a number from " + lowest + " to " + highest)
        .doubleValue();
  }

  public <E extends Enum<E>> E choice(String key, Class<E> type) {
    String name = string(key);
    try {
      return Names.parse(type, name);
    } catch (IllegalArgumentException e) {
      throw invalid(key, "is wrong: " + e.getMessage());
    }
  }

  public JsonObject object(String key) {
    return child(get(key, JsonNode::isObject, "an object"), key);
  }

  public List<JsonObject> objects(String key) {
    List<JsonObject> objects = new ArrayList<>();
    for (JsonNode item : items(key, JsonNode::isObject, "objects")) {
      objects.add(child(item, key + "[" + objects.size() + "]"));
    }
    return objects;
  }

  public List<String> strings(String key) {
    return items(key, JsonNode::isTextual, "strings").stream().map(JsonNode::textValue).toList();
  }

  public double[] numbers(String key, int count) {
    List<JsonNode> items = items(key, JsonObject::isFinite, "numbers");
    if (items.size() != count) {
      throw invalid(key, "must have " + count + " numbers, but has " + items.size());
    }
    return items.stream().mapToDouble(JsonNode::doubleValue).toArray();
  }

  /** A list of whole numbers, none negative. */
  public long[] sizes(String key) {
    Predicate<JsonNode> isSize = item -> (item.isInt() || item.isLong()) && item.longValue() >= 0;
    return items(key, isSize, "sizes").stream().mapToLong(JsonNode::longValue).toArray();
  }

  /** Refuses any key, here or in an object read from here, that nothing asked for. */
  public void rejectUnknownKeys() {
    for (String key : keys()) {
      if (!asked.contains(key)) {
        throw invalid(key, "is not a known key; the known ones are " + String.join(", ", asked));
      }
    }
    children.forEach(JsonObject::rejectUnknownKeys);
  }

  /** The exception for a problem with a key, such as "must be even". */
  public RuntimeException invalid(String key, String problem) {
    return failure.apply("\"" + path + key + "\" " + problem);
  }

  private JsonObject child(JsonNode value, String name) {
    JsonObject child = new JsonObject(value, path + name + ".", failure);
    children.add(child);
    return child;
  }

  private List<JsonNode> items(String key, Predicate<JsonNode> isValid, String expected) {
    List<JsonNode> items = new ArrayList<>();
    for (JsonNode item : get(key, JsonNode::isArray, "a list of " + expected)) {
      if (!isValid.test(item)) {
        throw invalid(key, "must be a list of " + expected + ", but holds " + excerpt(item));
      }
      items.add(item);
    }
    return items;
  }

  private JsonNode get(String key, Predicate<JsonNode> isValid, String expected) {
    if (!has(key)) {
      throw invalid(key, "is missing; it must be " + expected);
    }
    JsonNode value = node.get(key);
    if (!isValid.test(value)) {
      throw invalid(key, "must be " + expected + ", but is " + excerpt(value));
    }
    return value;
  }

  private static boolean isFinite(JsonNode value) {
    return value.isNumber() && Double.isFinite(value.doubleValue());
  }

  private static String excerpt(JsonNode value) {
    String text = value.toString();
    return text.length() <= 40 ? text : text.substring(0, 40) + "...";
  }
}
