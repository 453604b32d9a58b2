package org.nestner.corpus.internal.write;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.nestner.corpus.internal.JsonText;
import org.nestner.corpus.internal.Mark;
import org.nestner.corpus.internal.StoredAnnotation;
import org.nestner.corpus.internal.StoredDocument;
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
  public void write(StoredDocument document) throws IOException {
    out.write(hasTasks ? ",\n" : "[\n");
    hasTasks = true;
    out.append("{\"data\":{\"text\":").append(JsonText.quote(document.content().joined()));
    for (StoredDocument.Field field : document.allFields()) {
      if (!REPLACED.contains(field.name())) {
        out.append(',').append(field.source());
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
  private void writeRegions(StoredDocument document) throws IOException {
    IntUnaryOperator offset = document.content().fileOffsets();
    List<Mark> marks =
        document.marks().stream().filter(mark -> mark.annotation().length() > 0).toList();
    if (marks.size() < document.marks().size()) {
      warnings.add(
          "documents with mentions of no text, which Label Studio cannot hold, written without"
              + " them",
          document.origin());
    }
    for (int i = 0; i < marks.size(); i++) {
      Mark mark = marks.get(i);
      StoredAnnotation range = mark.annotation();
      out.write(
          ("%s{\"id\":\"m%s\",\"from_name\":\"label\",\"to_name\":\"text\",\"type\":\"labels\","
                  + "\"value\":{\"start\":%s,\"end\":%s,\"text\":%s,\"labels\":[%s]%s}}")
              .formatted(
                  i == 0 ? "" : ",",
                  i,
                  offset.applyAsInt(range.start()),
                  offset.applyAsInt(range.end()),
                  JsonText.quote(document.content().excerpt(range.start(), range.end())),
                  JsonText.quote(range.label()),
                  mark.score() == null ? "" : ",\"score\":" + mark.score()));
    }
  }
}
