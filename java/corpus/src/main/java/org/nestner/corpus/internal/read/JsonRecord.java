package org.nestner.corpus.internal.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Document;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;

/** One JSON object: its members parsed, and as they were written. */
record JsonRecord(String origin, JsonObject members, List<Document.Field> fields) {
  static final JsonMapper MAPPER =
      new JsonMapper(
          JsonFactory.builder()
              .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
              .build());

  /** Each takes up to a kilobyte of the heap on its way to a mention. */
  private static final long MOST_CONTAINERS = Runtime.getRuntime().maxMemory() / 1024;

  /** A value in a cell, whose strings may be in single quotes. */
  static JsonNode parseLoosely(String cell, String origin) throws JsonProcessingException {
    requireSmall(cell, origin);
    return MAPPER.reader().with(JsonReadFeature.ALLOW_SINGLE_QUOTES).readTree(cell);
  }

  private static void requireSmall(String json, String origin) {
    if (json.length() > MOST_CONTAINERS
        && json.chars().filter(c -> c == '{' || c == '[').count() > MOST_CONTAINERS) {
      throw new BadRecord(
          origin,
          "the document has more than %s opening brackets and braces, the limit with this much memory. Split it"
              .formatted(MOST_CONTAINERS));
    }
  }

  static JsonRecord parse(String line, String origin) {
    requireSmall(line, origin);
    ObjectNode members = Json.object();
    List<Document.Field> fields = new ArrayList<>();
    // From a char array the parser's offsets are exact; it reads a long String through buffers.
    try (JsonParser parser = MAPPER.createParser(line.toCharArray())) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new BadRecord(origin, "each document must be one JSON object");
      }
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String name = parser.currentName();
        parser.nextToken();
        int start = (int) parser.currentTokenLocation().getCharOffset();
        JsonNode value = MAPPER.readTree(parser);
        members.set(name, value);
        String json = line.substring(start, (int) parser.currentLocation().getCharOffset());
        fields.add(
            new Document.Field(
                name, value.isTextual() ? value.textValue() : value.isNull() ? "" : json, json));
      }
      if (parser.nextToken() != null) {
        throw new BadRecord(origin, "broken JSON: more follows the object on the same line");
      }
    } catch (JsonProcessingException e) {
      throw new BadRecord(origin, "broken JSON: " + Json.problem(e));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new JsonRecord(
        origin, JsonObject.of(members, problem -> new BadRecord(origin, problem)), fields);
  }

  /** The object that one member holds. */
  JsonRecord inner(String name) {
    return parse(field(name).value(), origin);
  }

  Document.Field field(String name) {
    return fields.get(members.keys().indexOf(name));
  }

  @Nullable String id() {
    return members.has("id") && members.raw("id").isValueNode() ? members.raw("id").asText() : null;
  }
}
