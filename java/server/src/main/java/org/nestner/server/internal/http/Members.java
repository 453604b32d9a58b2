package org.nestner.server.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An object of a request. A member that is null is absent, and one of a wrong type is refused. */
public final class Members {
  private final JsonNode object;
  private final String path;

  Members(JsonNode object, String path) {
    this.object = object;
    this.path = path;
  }

  /** Refuses every other member, so that no option is ignored. */
  public Members only(String... known) {
    for (String name : names()) {
      if (!Arrays.asList(known).contains(name)) {
        throw Refusal.invalid(
            "%s%s is not supported. The members are: %s."
                .formatted(path, name, String.join(", ", known)));
      }
    }
    return this;
  }

  public List<String> names() {
    return object.properties().stream().map(Map.Entry::getKey).filter(this::has).toList();
  }

  public boolean has(String name) {
    return object.hasNonNull(name);
  }

  public JsonNode get(String name) {
    return object.path(name);
  }

  public Optional<String> string(String name) {
    return typed(name, JsonNode::isTextual, "a string").map(JsonNode::asText);
  }

  public Optional<Integer> integer(String name) {
    return typed(name, node -> node.isIntegralNumber() && node.canConvertToInt(), "an integer")
        .map(JsonNode::intValue);
  }

  public Optional<Double> score(String name) {
    return typed(
            name,
            node -> node.isNumber() && node.doubleValue() >= 0 && node.doubleValue() <= 1,
            "a number from 0 to 1")
        .map(JsonNode::doubleValue);
  }

  /** Presidio's clients also send 0 and 1. */
  public Optional<Boolean> flag(String name) {
    return typed(name, node -> node.isBoolean() || node.isInt(), "true or false")
        .map(JsonNode::asBoolean);
  }

  /** A constant, spelled as on the command line. */
  public <E extends Enum<E>> Optional<E> choice(String name, Class<E> type) {
    return string(name)
        .map(
            given -> {
              List<String> names = Stream.of(type.getEnumConstants()).map(Members::spell).toList();
              int index = names.indexOf(given.toLowerCase(Locale.ROOT).replace('_', '-'));
              if (index < 0) {
                throw mustBe(name, "one of " + String.join(", ", names));
              }
              return type.getEnumConstants()[index];
            });
  }

  public Optional<List<String>> strings(String name) {
    return typed(name, node -> isArrayOf(node, JsonNode::isTextual), "a list of strings")
        .map(array -> array.valueStream().map(JsonNode::asText).toList());
  }

  /** One string or a list of them, within the limit on texts. */
  public List<String> texts(String name) {
    List<String> texts =
        (get(name).isArray() ? strings(name) : string(name).map(List::of))
            .orElseThrow(() -> missing(name));
    if (texts.size() > Limits.TEXTS) {
      throw Refusal.tooLarge(
          "A request may have %d texts, but this has %d.".formatted(Limits.TEXTS, texts.size()));
    }
    return texts;
  }

  /** An absent object has no members. */
  public Members object(String name) {
    return new Members(
        typed(name, JsonNode::isObject, "an object").orElseGet(Json::object), path + name + ".");
  }

  /** An absent list is empty. */
  public List<Members> objects(String name) {
    return has(name) ? objects(get(name), name) : List.of();
  }

  public List<List<Members>> listsOfObjects(String name) {
    JsonNode lists = typed(name, JsonNode::isArray, "a list of lists").orElseGet(Json::array);
    return IntStream.range(0, lists.size())
        .mapToObj(i -> objects(lists.get(i), name + "[" + i + "]"))
        .toList();
  }

  public Refusal missing(String name) {
    return Refusal.invalid(path + name + " is missing.");
  }

  public Refusal mustBe(String name, String expected) {
    return Refusal.invalid(path + name + " must be " + expected + ".");
  }

  private List<Members> objects(JsonNode array, String name) {
    if (!isArrayOf(array, JsonNode::isObject)) {
      throw mustBe(name, "a list of objects");
    }
    return IntStream.range(0, array.size())
        .mapToObj(i -> new Members(array.get(i), path + name + "[" + i + "]."))
        .toList();
  }

  private Optional<JsonNode> typed(String name, Predicate<JsonNode> isRight, String expected) {
    if (has(name) && !isRight.test(get(name))) {
      throw mustBe(name, expected);
    }
    return has(name) ? Optional.of(get(name)) : Optional.empty();
  }

  private static boolean isArrayOf(JsonNode node, Predicate<JsonNode> isRight) {
    return node.isArray() && node.valueStream().allMatch(isRight);
  }

  private static String spell(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
