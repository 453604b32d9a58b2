package org.nestner.corpus.internal.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.nestner.corpus.internal.StoredDocument;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;

/** One line of JSON Lines: its members parsed, and as they were written. */
record JsonLine(JsonObject members, List<StoredDocument.Field> fields) {
  private static final JsonMapper MAPPER =
      new JsonMapper(
          JsonFactory.builder()
              .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
              .build());

  static JsonLine parse(Line source) {
    String line = source.text();
    ObjectNode members = Json.object();
    List<StoredDocument.Field> fields = new ArrayList<>();
    // From a char array the parser's offsets are exact; it reads a long String through buffers.
    try (JsonParser parser = MAPPER.createParser(line.toCharArray())) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw source.bad(
            "each line must be one JSON object"
                + (line.startsWith("[") ? ". jq -c '.[]' turns a list into lines" : ""));
      }
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String name = parser.currentName();
        int start = (int) parser.currentTokenLocation().getCharOffset();
        parser.nextToken();
        JsonNode value = MAPPER.readTree(parser);
        members.set(name, value);
        int end = (int) parser.currentLocation().getCharOffset();
        fields.add(new StoredDocument.Field(name, line.substring(start, end)));
      }
      if (parser.nextToken() != null) {
        throw source.bad("broken JSON: more follows the object on the same line");
      }
    } catch (JsonProcessingException e) {
      throw source.bad("broken JSON: " + Json.problem(e));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new JsonLine(JsonObject.of(members, source::bad), fields);
  }
}
