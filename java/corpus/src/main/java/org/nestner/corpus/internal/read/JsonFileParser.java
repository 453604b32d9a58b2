package org.nestner.corpus.internal.read;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.InputException;
import org.nestner.internal.json.Json;

/** Reads JSON that is not a document a line: a list, a BioC collection, or indented objects. */
final class JsonFileParser implements Parser {
  /** The members in which BioC and PubTator's service list documents. */
  private static final Set<String> COLLECTIONS = Set.of("documents", "PubTator3");

  private static final Pattern START =
      Pattern.compile(
          "\\s*(?:\\[\\s*(?:\\{\\s*(?:[\"}]|\\z)|\\]\\s*\\z)|\\{[ \\t]*[\\r\\n]\\s*\""
              + "|\\{(?:(?!\"(?:text|tokens)\").)*?\"(?:documents|PubTator3)\"\\s*:\\s*\\[)");

  private final String name;
  private final JsonParser json;
  private final JsonDocuments documents;
  private int count;

  JsonFileParser(LineReader lines, Context context) throws IOException {
    this.name = lines.name();
    this.json = JsonRecord.MAPPER.createParser(lines.characters());
    this.documents = new JsonDocuments(context);
    // A repeated key spoils one document, so it is left for that one's parsing to find.
    json.disable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
    json.enable(JsonReadFeature.ALLOW_TRAILING_COMMA.mappedFeature());
    json.enable(JsonReadFeature.ALLOW_JAVA_COMMENTS.mappedFeature());
    json.enable(JsonReadFeature.ALLOW_YAML_COMMENTS.mappedFeature());
  }

  static boolean recognises(String head) {
    String start = head.substring(0, Math.min(head.length(), 1024));
    return START.matcher(start.replaceAll("(?m)^(#|//).*", "")).lookingAt();
  }

  @Override
  public @Nullable Document next() throws IOException {
    try {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        Document document = null;
        if (token == JsonToken.START_OBJECT) {
          document = readObject();
        } else if (token == JsonToken.FIELD_NAME) {
          // What a collection has after its documents.
          json.nextToken();
          json.skipChildren();
        } else if (token.isScalarValue()) {
          throw new BadRecord(origin(), "each document must be one JSON object");
        }
        if (document != null) {
          return document;
        }
      }
      return null;
    } catch (JsonProcessingException e) {
      throw new InputException(
          name + ", line " + json.currentLocation().getLineNr(), "broken JSON: " + Json.problem(e));
    }
  }

  private String origin() {
    return name + ", line " + json.currentTokenLocation().getLineNr() + ", item " + (count + 1);
  }

  /** Copies an object onto one line and reads that. Of a collection, it only enters the list. */
  private @Nullable Document readObject() throws IOException {
    String origin = origin();
    StringWriter line = new StringWriter();
    boolean hasText = false;
    try (JsonGenerator copy = JsonRecord.MAPPER.createGenerator(line)) {
      copy.disable(JsonGenerator.Feature.STRICT_DUPLICATE_DETECTION);
      copy.writeStartObject();
      for (int depth = 1; depth > 0; ) {
        JsonToken token = json.nextToken();
        String member = depth == 1 ? requireNonNullElse(json.currentName(), "") : "";
        hasText |= member.equals("text") || member.equals("tokens");
        if (token == JsonToken.START_ARRAY && !hasText && COLLECTIONS.contains(member)) {
          return null;
        }
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (token.isNumeric()) {
          copy.writeNumber(json.getText());
        } else {
          copy.copyCurrentEvent(json);
        }
        LineReader.requireShort(origin, line.getBuffer().length());
      }
    }
    count++;
    return documents.read(JsonRecord.parse(line.toString(), origin));
  }
}
