package org.nestner.corpus.internal;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.nestner.OffsetUnit;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.write.BratWriter;
import org.nestner.corpus.internal.write.ConllWriter;
import org.nestner.corpus.internal.write.DocumentWriter;
import org.nestner.corpus.internal.write.JsonLinesWriter;
import org.nestner.corpus.internal.write.LabelStudioWriter;

/** The formats that can be written and read again. */
enum Written {
  JSONL,
  BRAT,
  CONLL,
  LABEL_STUDIO;

  /** What is read back, with the warnings of both the writing and the reading. */
  Corpus andReadBack(List<Document> documents, Path folder) throws IOException {
    Warnings warnings = new Warnings();
    Path own = Files.createTempDirectory(folder, "written");
    Path path = this == BRAT ? own : own.resolve("unnamed");
    try (Writer out = this == BRAT ? Writer.nullWriter() : Files.newBufferedWriter(path);
        DocumentWriter writer =
            switch (this) {
              case JSONL -> new JsonLinesWriter(out, OffsetUnit.CODE_POINTS);
              case BRAT -> new BratWriter(path, warnings);
              case CONLL -> new ConllWriter(out, warnings);
              case LABEL_STUDIO -> new LabelStudioWriter(out, warnings);
            }) {
      for (Document document : documents) {
        writer.write(document);
      }
      writer.finish();
    }
    Corpus back = Corpus.read(path);
    return new Corpus(
        back.documents(),
        Stream.concat(
                warnings.lines().stream(),
                back.warnings().stream().filter(warning -> !warning.contains("no model's mention")))
            .toList());
  }

  /** Each document's text and mentions, in an order that no format is asked to keep. */
  static List<String> essence(List<Document> documents) {
    return documents.stream()
        .map(Document::asText)
        .map(
            text ->
                text.text()
                    + text.annotations().stream()
                        .map(each -> each.start() + "-" + each.end() + each.label())
                        .sorted()
                        .toList())
        .toList();
  }
}
