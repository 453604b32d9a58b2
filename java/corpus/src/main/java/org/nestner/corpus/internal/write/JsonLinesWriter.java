package org.nestner.corpus.internal.write;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.Content;
import org.nestner.corpus.internal.JsonText;
import org.nestner.corpus.internal.Mark;
import org.nestner.corpus.internal.StoredAnnotation;
import org.nestner.corpus.internal.StoredDocument;
import org.nestner.internal.nesting.Parents;

/** One line a document: its own members exactly as they were read, and its {@code entities}. */
public final class JsonLinesWriter implements DocumentWriter {
  private static final String ENTITIES = "entities";

  private final Writer out;

  public JsonLinesWriter(Writer out) {
    this.out = out;
  }

  @Override
  public void write(StoredDocument document) throws IOException {
    String separator = "{";
    boolean replaced = false;
    for (StoredDocument.Field field :
        document.fields().isEmpty() ? ownFields(document) : document.fields()) {
      out.write(separator);
      separator = ",";
      if (field.name().equals(ENTITIES)) {
        writeEntities(document);
        replaced = true;
      } else {
        out.write(field.source());
      }
    }
    if (!replaced) {
      out.write(separator);
      writeEntities(document);
    }
    out.write("}\n");
  }

  private static List<StoredDocument.Field> ownFields(StoredDocument document) {
    StoredDocument.Field content =
        document.content() instanceof Content.Tokens sentence
            ? StoredDocument.Field.of("tokens", JsonText.quote(sentence.tokens()))
            : StoredDocument.Field.of("text", JsonText.quote(document.content().joined()));
    String id = document.source().id();
    return id == null
        ? List.of(content)
        : List.of(StoredDocument.Field.of("id", JsonText.quote(id)), content);
  }

  private void writeEntities(StoredDocument document) throws IOException {
    IntUnaryOperator offset = document.content().fileOffsets();
    int[] parents = document.parents();
    out.write("\"" + ENTITIES + "\":[");
    for (int i = 0; i < parents.length; i++) {
      Mark mark = document.marks().get(i);
      StoredAnnotation annotation = mark.annotation();
      out.write(i == 0 ? "{\"start\":" : ",{\"start\":");
      out.write(Integer.toString(offset.applyAsInt(annotation.start())));
      writeMember("end", offset.applyAsInt(annotation.end()));
      writeMember("label", JsonText.quote(annotation.label()));
      writeMember(
          "text", JsonText.quote(document.content().excerpt(annotation.start(), annotation.end())));
      writeMember("score", mark.score());
      writeMember("pass", mark.pass());
      writeMember("parent", parents[i] == Parents.NONE ? "null" : Integer.toString(parents[i]));
      out.write('}');
    }
    out.write(']');
  }

  private void writeMember(String name, @Nullable Object json) throws IOException {
    if (json != null) {
      out.append(",\"").append(name).append("\":").append(json.toString());
    }
  }
}
