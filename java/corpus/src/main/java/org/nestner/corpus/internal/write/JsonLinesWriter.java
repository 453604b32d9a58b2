package org.nestner.corpus.internal.write;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.nestner.OffsetUnit;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.JsonText;
import org.nestner.internal.json.Json;
import org.nestner.internal.nesting.Parents;

/** One line a document: its own members exactly as they were read, then its {@code entities}. */
public final class JsonLinesWriter implements DocumentWriter {
  private static final String ENTITIES = "entities";

  private final Writer out;
  private final OffsetUnit unit;

  public JsonLinesWriter(Writer out, OffsetUnit unit) {
    this.unit = unit;
    this.out = out;
  }

  @Override
  public void write(Document document) throws IOException {
    JsonGenerator json = JsonOutput.to(out);
    json.writeStartObject();
    for (Document.Field field : JsonOutput.fields(document)) {
      if (!field.name().equals(ENTITIES)) {
        JsonOutput.write(json, field);
      }
    }
    json.writeArrayFieldStart(ENTITIES);
    IntUnaryOperator offset = document.offsetsIn(unit);
    int[] parents = document.parents();
    for (int i = 0; i < parents.length; i++) {
      Annotation mention = document.annotations().get(i);
      json.writeStartObject();
      json.writeNumberField("start", offset.applyAsInt(mention.start()));
      json.writeNumberField("end", offset.applyAsInt(mention.end()));
      writeIfPresent(json, "label", mention.label());
      writeIfPresent(json, "text", document.text(mention));
      if (mention.score() != null) {
        json.writeNumberField("score", mention.score());
      }
      writeIfPresent(json, "pass", mention.pass());
      if (parents[i] == Parents.NONE) {
        json.writeNullField("parent");
      } else {
        json.writeNumberField("parent", parents[i]);
      }
      writeIfPresent(json, "rule", mention.rule());
      writeIfPresent(json, "source", mention.source());
      writeIfPresent(json, "entity", mention.entity());
      if (!mention.alternatives().isEmpty()) {
        json.writeFieldName("alternatives");
        json.writeRawValue(JsonText.of(JsonOutput.alternatives(mention)));
      }
      json.writeEndObject();
    }
    json.close();
    out.write('\n');
  }

  @Override
  public void writeError(@Nullable String id, String message) throws IOException {
    ObjectNode line = id == null ? Json.object() : Json.object().put("id", id);
    out.append(JsonText.of(line.put("error", message))).append('\n');
  }

  private static void writeIfPresent(JsonGenerator json, String name, @Nullable String value)
      throws IOException {
    if (value != null) {
      json.writeFieldName(name);
      json.writeRawValue(JsonText.of(value));
    }
  }

  private static void writeIfPresent(JsonGenerator json, String name, @Nullable Integer value)
      throws IOException {
    if (value != null) {
      json.writeNumberField(name, value);
    }
  }
}
