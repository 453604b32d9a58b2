package org.nestner.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Collection;
import java.util.function.Function;
import org.nestner.internal.FileErrors;

/** The one Jackson mapper. Duplicate keys and trailing content are errors. */
public final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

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
    try {
      return MAPPER.readTree(bytes);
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
}
