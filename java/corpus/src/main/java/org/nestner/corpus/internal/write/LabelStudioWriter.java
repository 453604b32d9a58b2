package org.nestner.corpus.internal.write;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.OffsetUnit;
import org.nestner.corpus.internal.JsonText;
import org.nestner.corpus.internal.Warnings;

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
    hasTasks = true;
    out.append("{\"data\":{\"text\":").append(JsonText.quote(document.text()));
    for (Document.Field field : JsonOutput.fields(document)) {
      if (!REPLACED.contains(field.name())) {
        out.append(',')
            .append(JsonText.quote(field.name()))
            .append(":")
            .append(field.json() != null ? field.json() : JsonText.quote(field.value()));
      }
    }
    out.append("},\"predictions\":[{\"model_version\":\"nestner\",\"result\":[");
    writeRegions(document.asText());
    out.write("]}]}");
  }

  @Override
  public void finish() throws IOException {
    out.write(hasTasks ? "\n]\n" : "[]\n");
  }

  /** "label" and "text" are the names in Label Studio's own template for named entities. */
  private void writeRegions(Document document) throws IOException {
    IntUnaryOperator offset = OffsetUnit.CODE_POINTS.offsetsIn(document);
    List<Annotation> marks =
        document.annotations().stream().filter(mark -> mark.length() > 0).toList();
    if (marks.size() < document.annotations().size()) {
      warnings.add(
          "documents with mentions of no text, which Label Studio cannot hold, written without"
              + " them",
          document.origin());
    }
    for (int i = 0; i < marks.size(); i++) {
      Annotation range = marks.get(i);
      out.write(
          ("%s{\"id\":\"m%s\",\"from_name\":\"label\",\"to_name\":\"text\",\"type\":\"labels\","
                  + "\"value\":{\"start\":%s,\"end\":%s,\"text\":%s,\"labels\":[%s]%s}}")
              .formatted(
                  i == 0 ? "" : ",",
                  i,
                  offset.applyAsInt(range.start()),
                  offset.applyAsInt(range.end()),
                  JsonText.quote(document.text(range)),
                  JsonText.quote(range.label()),
                  range.score() == null ? "" : ",\"score\":" + range.score()));
    }
  }
}
