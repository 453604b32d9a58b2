package org.nestner.documents.internal.format;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Plain text: one record, or for a long file one for each section. */
final class TextChunks implements Chunks {
  /** How far past a section's length it looks for the end of a paragraph. */
  private static final int SLACK = 1 << 14;

  private final Lines lines;

  TextChunks(Lines lines) {
    this.lines = lines;
  }

  @Override
  public @Nullable Chunk next() throws IOException {
    String first = lines.next();
    if (first == null) {
      return null;
    }
    String origin = lines.origin();
    StringBuilder text = new StringBuilder(first);
    for (String line; text.length() < Context.SECTION + SLACK && (line = lines.next()) != null; ) {
      if (text.append(line).length() >= Context.SECTION && line.isBlank()) {
        break;
      }
    }
    return Chunk.ofText(origin, "", text.toString());
  }
}
