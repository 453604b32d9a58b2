package org.nestner.corpus.internal.write;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.OffsetUnit;
import org.nestner.corpus.internal.JsonText;
import org.nestner.internal.nesting.Parents;

/** One line a document: its own members exactly as they were read, and its {@code entities}. */
public final class JsonLinesWriter implements DocumentWriter {
  private static final String ENTITIES = "entities";

  private static final Pattern OTHER_LISTS =
      Pattern.compile("spans|ents|labels?|tags|ner.*|_task_hash");

  private final Writer out;

  public JsonLinesWriter(Writer out) {
    this.out = out;
  }

  @Override
  public void write(Document document) throws IOException {
    List<Document.Field> fields = JsonOutput.fields(document);
    int place = placeOfEntities(fields);
    String separator = "{";
    for (int at = 0; at <= fields.size(); at++) {
      if (at == place) {
        out.write(separator);
        writeEntities(document);
        separator = ",";
      } else if (at < fields.size() && !fields.get(at).name().equals(ENTITIES)) {
        out.append(separator)
            .append(JsonText.quote(fields.get(at).name()))
            .append(":")
            .append(json(fields.get(at)));
        separator = ",";
      }
    }
    out.write("}\n");
  }

  /** They stay where they were, unless that is before another list, which would seem newer. */
  private static int placeOfEntities(List<Document.Field> fields) {
    int place = fields.stream().map(Document.Field::name).toList().indexOf(ENTITIES);
    return place < 0 || fields.stream().skip(place + 1L).anyMatch(JsonLinesWriter::mayListMentions)
        ? fields.size()
        : place;
  }

  private static boolean mayListMentions(Document.Field field) {
    return OTHER_LISTS.matcher(field.name()).matches() || field.value().contains("\"labels\"");
  }

  private void writeEntities(Document document) throws IOException {
    IntUnaryOperator offset = OffsetUnit.CODE_POINTS.offsetsIn(document);
    int[] parents = document.parents();
    out.write("\"" + ENTITIES + "\":[");
    for (int i = 0; i < parents.length; i++) {
      Annotation mark = document.annotations().get(i);
      Annotation annotation = mark;
      out.write(i == 0 ? "{\"start\":" : ",{\"start\":");
      out.write(Integer.toString(offset.applyAsInt(annotation.start())));
      writeMember("end", offset.applyAsInt(annotation.end()));
      writeMember("label", JsonText.quote(annotation.label()));
      writeMember("text", JsonText.quote(document.text(annotation)));
      writeMember("score", mark.score());
      writeMember("pass", mark.pass());
      writeMember("parent", parents[i] == Parents.NONE ? "null" : Integer.toString(parents[i]));
      writeMember("rule", mark.rule() == null ? null : JsonText.quote(mark.rule()));
      out.write('}');
    }
    out.write(']');
  }

  private void writeMember(String name, @Nullable Object json) throws IOException {
    if (json != null) {
      out.append(",\"").append(name).append("\":").append(json.toString());
    }
  }

  private static String json(Document.Field field) {
    return field.json() != null ? field.json() : JsonText.quote(field.value());
  }
}
