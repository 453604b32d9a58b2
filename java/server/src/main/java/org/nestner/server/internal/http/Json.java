package org.nestner.server.internal.http;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** Reads requests and writes replies. */
public final class Json {
  public static final String TYPE = "application/json";

  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  public static ArrayNode array() {
    return MAPPER.createArrayNode();
  }

  public static <T> ArrayNode array(List<T> items, Function<T, ? extends JsonNode> toJson) {
    ArrayNode array = array();
    items.forEach(item -> array.add(toJson.apply(item)));
    return array;
  }

  public static ArrayNode strings(Collection<String> strings) {
    ArrayNode array = array();
    strings.forEach(array::add);
    return array;
  }

  /** To four places, so that a float's 0.9 is no less than a client's. */
  public static double score(float score) {
    return Math.round(score * 1e4) / 1e4;
  }

  /** Reads JSON that nestner itself wrote. */
  public static JsonNode parse(String json) {
    try {
      return MAPPER.readTree(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Members read(byte[] body) {
    try {
      JsonNode root = MAPPER.readTree(body);
      if (root.isObject()) {
        return new Members(root, "");
      }
      throw new Refusal(400, "The body must be a JSON object.");
    } catch (IOException e) {
      JsonLocation at = e instanceof JsonProcessingException parsing ? parsing.getLocation() : null;
      String place =
          at == null ? "" : ", at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
      throw new Refusal(400, "The body is not valid JSON in UTF-8, or repeats a key" + place + ".");
    }
  }

  static byte[] write(JsonNode json) {
    ReplySize written = new ReplySize();
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int offset, int length) {
            written.add(length);
            super.write(bytes, offset, length);
          }
        };
    try {
      MAPPER.writeValue(out, json);
    } catch (IOException e) {
      throw e.getCause() instanceof Refusal refusal ? refusal : new UncheckedIOException(e);
    }
    return out.toByteArray();
  }
}
