package org.nestner.cli.internal;

import java.io.Writer;
import org.nestner.corpus.internal.JsonLinesWriter;
import org.nestner.corpus.internal.MentionWriter;
import org.nestner.corpus.internal.TreeWriter;

/** The formats of {@code predict}. */
enum OutputFormat {
  PRETTY,
  JSONL;

  MentionWriter writer(Writer out) {
    return switch (this) {
      case PRETTY -> new TreeWriter(out);
      case JSONL -> new JsonLinesWriter(out);
    };
  }
}
