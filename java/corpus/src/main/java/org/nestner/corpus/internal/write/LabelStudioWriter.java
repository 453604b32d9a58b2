package org.nestner.corpus.internal.write;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.nestner.OffsetUnit;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.JsonText;
import org.nestner.corpus.internal.Warnings;
import org.nestner.internal.json.Json;

/** A JSON list of Label Studio tasks, whose mentions are predictions for someone to correct. */
public final class LabelStudioWriter implements DocumentWriter {
  private static final Set<String> REPLACED = Set.of("text", "tokens", "entities");

  private final Writer out;
  private final Warnings warnings;
  private boolean hasTasks;

  public LabelStudioWriter(Writer out, Warnings warnings) {
    this.warnings = warnings;
    this.out = out;
  }

  @Override
  public void write(Document document) throws IOException {
    out.write(hasTasks ? ",\n" : "[\n");
    JsonGenerator json = JsonOutput.to(out);
    hasTasks = true;
    json.writeStartObject();
    json.writeObjectFieldStart("data");
    JsonOutput.write(json, new Document.Field("text", document.text(), null));
    for (Document.Field field : JsonOutput.fields(document)) {
      if (!REPLACED.contains(field.name())) {
        JsonOutput.write(json, field);
      }
    }
    json.writeEndObject();
    json.writeArrayFieldStart("predictions");
    json.writeStartObject();
    json.writeStringField("model_version", "nestner");
    json.writeArrayFieldStart("result");
    writeRegions(json, document.asText());
    json.close();
  }

  @Override
  public void finish() throws IOException {
    out.write(hasTasks ? "\n]\n" : "[]\n");
  }

  /** "label" and "text" are the names in Label Studio's own template for named entities. */
  private void writeRegions(JsonGenerator json, Document document) throws IOException {
    IntUnaryOperator offset = document.offsetsIn(OffsetUnit.CODE_POINTS);
    List<Annotation> marks =
        document.annotations().stream().filter(mark -> mark.length() > 0).toList();
    if (marks.size() < document.annotations().size()) {
      warnings.add(
          "documents with mentions of no text, which Label Studio cannot hold, written without"
              + " them",
          document.origin());
    }
    for (int i = 0; i < marks.size(); i++) {
      Annotation mark = marks.get(i);
      ObjectNode region =
          Json.object()
              .put("id", "m" + i)
              .put("from_name", "label")
              .put("to_name", "text")
              .put("type", "labels");
      ObjectNode value =
          region
              .putObject("value")
              .put("start", offset.applyAsInt(mark.start()))
              .put("end", offset.applyAsInt(mark.end()))
              .put("text", document.text(mark));
      value.putArray("labels").add(mark.label());
      if (mark.score() != null) {
        value.put("score", mark.score());
      }
      json.writeRawValue(JsonText.of(region));
    }
  }
}
