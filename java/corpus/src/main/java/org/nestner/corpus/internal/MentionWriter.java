package org.nestner.corpus.internal;

import java.io.IOException;
import java.util.List;
import org.nestner.Mention;

/** Writes documents with their mentions, one after another. */
public interface MentionWriter {
  void write(Document document, List<Mention> mentions) throws IOException;
}
