package org.nestner.corpus.internal;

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
import java.util.function.IntUnaryOperator;
import org.nestner.internal.Limits;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.text.CodePoints;

/** Reads one line of JSON Lines as a document. */
final class JsonLineParser {
  static final String ENTITIES = "entities";

  private static final JsonMapper MAPPER =
      new JsonMapper(
          JsonFactory.builder()
              .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
              .build());

  private JsonLineParser() {}

  /** Reads {@code entities} only if {@code annotated}, since prediction replaces them unseen. */
  static Document parse(String line, String origin, boolean annotated) {
    ObjectNode members = Json.object();
    List<Document.Field> fields = readMembers(line, origin, members);
    JsonObject json = JsonObject.of(members, problem -> new InputException(origin, problem));
    Content content;
    if (json.has("tokens")) {
      List<String> tokens = json.strings("tokens");
      InputException.requireWithinLimit(origin, Limits.length(tokens));
      content = new Content.Tokens(tokens);
    } else if (json.has("text")) {
      InputException.requireWithinLimit(origin, json.string("text").length());
      content = new Content.Text(json.string("text"));
    } else {
      throw new InputException(origin, "the object has neither \"text\" nor \"tokens\"");
    }
    return new Document(
        origin, content, annotated ? annotations(json, content) : List.of(), fields);
  }

  private static List<Document.Field> readMembers(String line, String origin, ObjectNode members) {
    List<Document.Field> fields = new ArrayList<>();
    // From a char array the parser's offsets are exact; it reads a long String through buffers.
    try (JsonParser parser = MAPPER.createParser(line.toCharArray())) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new InputException(origin, "each line must be one JSON object");
      }
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String name = parser.currentName();
        int start = (int) parser.currentTokenLocation().getCharOffset();
        parser.nextToken();
        JsonNode value = MAPPER.readTree(parser);
        members.set(name, value);
        int end = (int) parser.currentLocation().getCharOffset();
        fields.add(new Document.Field(name, line.substring(start, end)));
      }
      if (parser.nextToken() != null) {
        throw new InputException(origin, "broken JSON: more follows the object on the same line");
      }
    } catch (JsonProcessingException e) {
      throw new InputException(origin, "broken JSON: " + Json.problem(e));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return fields;
  }

  private static List<Annotation> annotations(JsonObject json, Content content) {
    CodePoints points = content instanceof Content.Text text ? new CodePoints(text.text()) : null;
    int length = points != null ? points.length() : ((Content.Tokens) content).tokens().size();
    IntUnaryOperator offset = points != null ? points::toUtf16 : IntUnaryOperator.identity();
    List<Annotation> annotations = new ArrayList<>();
    for (JsonObject entity : json.objects(ENTITIES)) {
      int start = entity.integer("start", 0, length - 1);
      int end = entity.integer("end", start + 1, length);
      String label = entity.string("label");
      if (label.isBlank()) {
        throw entity.invalid("label", "is blank");
      }
      annotations.add(new Annotation(offset.applyAsInt(start), offset.applyAsInt(end), label));
    }
    return annotations;
  }
}
