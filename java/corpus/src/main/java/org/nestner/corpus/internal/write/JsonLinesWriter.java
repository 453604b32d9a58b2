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
      ObjectNode entity =
          Json.object()
              .put("start", offset.applyAsInt(mention.start()))
              .put("end", offset.applyAsInt(mention.end()))
              .put("label", mention.label())
              .put("text", document.text(mention))
              .put("score", mention.score())
              .put("pass", mention.pass())
              .put("parent", parents[i] == Parents.NONE ? null : Integer.valueOf(parents[i]))
              .put("rule", mention.rule())
              .put("source", mention.source())
              .put("entity", mention.entity());
      if (!mention.alternatives().isEmpty()) {
        entity.set("alternatives", JsonOutput.alternatives(mention));
      }
      entity
          .properties()
          .removeIf(member -> member.getValue().isNull() && !member.getKey().equals("parent"));
      json.writeRawValue(JsonText.of(entity));
    }
    json.close();
    out.write('\n');
  }

  @Override
  public void writeError(@Nullable String id, String message) throws IOException {
    ObjectNode line = id == null ? Json.object() : Json.object().put("id", id);
    out.append(JsonText.of(line.put("error", message))).append('\n');
  }
}
