package org.nestner.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Collection;
import java.util.function.Function;
import org.nestner.internal.FileErrors;

/** Reads and writes JSON trees. Duplicate keys and trailing content are errors. */
public final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  /** Reads a value from a parser. */
  public interface Reading<T> {
    T from(JsonParser parser) throws IOException;
  }

  private Json() {}

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static ArrayNode array(Collection<String> strings) {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    strings.forEach(array::add);
    return array;
  }

  /** Parses one value, or throws what {@code failure} makes of the problem. */
  public static JsonNode parse(byte[] bytes, Function<String, ? extends RuntimeException> failure) {
    return stream(bytes, failure, Json::onlyTree);
  }

  /** The same, for a reader that needs no tree. */
  public static <T> T stream(
      byte[] bytes, Function<String, ? extends RuntimeException> failure, Reading<T> reading) {
    try (JsonParser parser = FACTORY.createParser(bytes)) {
      return reading.from(parser);
    } catch (JsonProcessingException e) {
      String place = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
      throw failure.apply("broken JSON" + place + ": " + problem(e));
    } catch (IOException e) {
      throw failure.apply("broken JSON: " + FileErrors.reason(e));
    }
  }

  /** Jackson's complaint, without its remarks about its own settings. */
  public static String problem(JsonProcessingException failure) {
    String message = String.valueOf(failure.getOriginalMessage());
    return message.replaceFirst(
        "(?s)(\\n| \\((start marker|for \\w+ starting|bound as)|: enable `).*", "");
  }

  /** Indented UTF-8 with the same line ends on every platform. */
  public static byte[] pretty(JsonNode value) {
    return (value.toPrettyString().replace("\r\n", "\n") + "\n").getBytes(UTF_8);
  }

  private static JsonNode onlyTree(JsonParser parser) throws IOException {
    JsonNode tree = parser.nextToken() == null ? MissingNode.getInstance() : tree(parser);
    if (parser.nextToken() != null) {
      throw new JsonParseException(parser, "Trailing token found after value");
    }
    return tree;
  }

  // An ObjectMapper would do this, but setting one up takes a fifth of a short command's time.
  private static JsonNode tree(JsonParser parser) throws IOException {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      ObjectNode object = nodes.objectNode();
      for (String name; (name = parser.nextFieldName()) != null; ) {
        parser.nextToken();
        object.set(name, tree(parser));
      }
      return object;
    }
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      ArrayNode array = nodes.arrayNode();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        array.add(tree(parser));
      }
      return array;
    }
    return switch (parser.currentToken()) {
      case VALUE_STRING -> nodes.textNode(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> nodes.booleanNode(parser.getBooleanValue());
      case VALUE_NUMBER_FLOAT -> nodes.numberNode(parser.getDoubleValue());
      case VALUE_NUMBER_INT ->
          switch (parser.getNumberType()) {
            case INT -> nodes.numberNode(parser.getIntValue());
            case LONG -> nodes.numberNode(parser.getLongValue());
            default -> nodes.numberNode(parser.getBigIntegerValue());
          };
      default -> nodes.nullNode();
    };
  }
}
