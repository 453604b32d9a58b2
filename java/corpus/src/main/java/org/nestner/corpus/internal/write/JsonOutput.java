package org.nestner.corpus.internal.write;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.JsonText;
import org.nestner.internal.json.Json;

/** What the writers of JSON share. */
final class JsonOutput {

  private static final JsonFactory FACTORY =
      JsonFactory.builder().enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER).build();

  private JsonOutput() {}

  /** A document's fields, with its id and content added where those lack them. */
  static List<Document.Field> fields(Document document) {
    List<Document.Field> fields = new ArrayList<>(document.fields());
    Set<String> names = fields.stream().map(Document.Field::name).collect(Collectors.toSet());
    if (Collections.disjoint(names, Set.of("text", "tokens", "words"))) {
      fields.add(
          0,
          document
              .tokens()
              .map(JsonText::of)
              .map(json -> new Document.Field("tokens", json, json))
              .orElseGet(() -> new Document.Field("text", document.text(), null)));
      if (document.id().isPresent() && !names.contains("id")) {
        fields.add(0, new Document.Field("id", document.id().get(), null));
      }
    }
    return fields;
  }

  /** Closing it ends all that is open, and neither flushes nor closes the writer. */
  static JsonGenerator to(Writer out) throws IOException {
    return FACTORY
        .createGenerator(out)
        .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
        .disable(JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM);
  }

  static void write(JsonGenerator json, Document.Field field) throws IOException {
    json.writeFieldName(field.name());
    json.writeRawValue(field.json() != null ? field.json() : JsonText.of(field.value()));
  }

  static ArrayNode alternatives(Annotation mention) {
    ArrayNode list = Json.object().arrayNode();
    mention
        .alternatives()
        .forEach(
            each ->
                list.addObject().put("label", each.label()).put("probability", each.probability()));
    return list;
  }
}
