package org.nestner.corpus.internal;

import java.io.IOException;
import java.io.Writer;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.nestner.Mention;
import org.nestner.internal.text.CodePoints;

/** One line a document: its own members exactly as they were read, and its new {@code entities}. */
public final class JsonLinesWriter implements MentionWriter {
  private final Writer out;

  public JsonLinesWriter(Writer out) {
    this.out = out;
  }

  @Override
  public void write(Document document, List<Mention> mentions) throws IOException {
    String separator = "{";
    boolean replaced = false;
    for (Document.Field field : document.fields()) {
      out.write(separator);
      separator = ",";
      if (field.name().equals(JsonLineParser.ENTITIES)) {
        writeEntities(document.content(), mentions);
        replaced = true;
      } else {
        out.write(field.source());
      }
    }
    if (!replaced) {
      out.write(separator);
      writeEntities(document.content(), mentions);
    }
    out.write("}\n");
  }

  private void writeEntities(Content content, List<Mention> mentions) throws IOException {
    IntUnaryOperator offset =
        content instanceof Content.Text text
            ? new CodePoints(text.text())::fromUtf16
            : IntUnaryOperator.identity();
    IdentityHashMap<Mention, Integer> indices = new IdentityHashMap<>();
    out.write("\"entities\":[");
    for (Mention mention : mentions) {
      out.append(indices.isEmpty() ? "{" : ",{")
          .append("\"start\":")
          .append(Integer.toString(offset.applyAsInt(mention.start())))
          .append(",\"end\":")
          .append(Integer.toString(offset.applyAsInt(mention.end())))
          .append(",\"label\":")
          .append(JsonText.quote(mention.label()))
          .append(",\"text\":")
          .append(JsonText.quote(mention.text()))
          .append(",\"score\":")
          .append(Float.toString(mention.score()))
          .append(",\"pass\":")
          .append(Integer.toString(mention.pass()))
          .append(",\"parent\":")
          .append(String.valueOf(mention.parent().map(indices::get).orElse(null)))
          .append('}');
      indices.put(mention, indices.size());
    }
    out.write(']');
  }
}
