package org.nestner.documents.internal.format;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.read.BadRecord;

/** JSON Lines: a record on each line. */
final class JsonLinesChunks implements Chunks {
  private final Lines lines;
  private final Context context;
  private final boolean isLog;

  /** In a log, a line that is no JSON, such as part of a stack trace, is read as text. */
  JsonLinesChunks(Lines lines, Context context, boolean isLog) {
    this.lines = lines;
    this.context = context;
    this.isLog = isLog;
  }

  @Override
  public @Nullable Chunk next() throws IOException {
    String line = lines.next();
    if (line == null) {
      return null;
    }
    try {
      return JsonChunks.ofLine(line, lines.origin(), context);
    } catch (JsonProcessingException quotesTheLine) {
      if (isLog) {
        return Chunk.ofText(lines.origin(), "", line);
      }
      throw new BadRecord(lines.origin(), JsonChunks.problem(quotesTheLine));
    }
  }
}
