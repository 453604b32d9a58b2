package org.nestner.documents.internal.format;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.Warnings;
import org.nestner.corpus.internal.read.TextExtractor;

/** The text that a reader of a page or a mail sees. */
public final class PageAndMailText implements TextExtractor {
  @Override
  public Set<String> extensions() {
    return Set.of("html", "htm", "xhtml", "eml");
  }

  @Override
  public String text(
      byte[] file, String name, String origin, @Nullable Charset encoding, Warnings warnings)
      throws IOException {
    Context context = new Context(origin, encoding, Context.Purpose.EXTRACTING, warnings);
    Chunks chunks = Formats.open(new ByteArrayInputStream(file), name, null, context).chunks();
    StringJoiner text = new StringJoiner("\n\n");
    for (Chunk chunk; (chunk = chunks.next()) != null; ) {
      chunk.values().forEach(value -> text.add(value.text().strip()));
    }
    return text.toString();
  }
}
