package org.nestner.cli.internal;

import java.io.IOException;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.corpus.OutputFormat;
import org.nestner.redact.Hiding;
import org.nestner.redact.Redaction;
import org.nestner.redact.Redactor;
import picocli.CommandLine.Model.CommandSpec;

/** {@code predict --format redacted}: each document's text, as {@code redact} would give it. */
final class RedactedTexts implements AutoCloseable {
  private final Redactor redactor;
  private final Batches<Redaction> batches;

  RedactedTexts(
      EngineOptions engine, OutputFormat format, ShapingOptions shaping, CommandSpec command) {
    Redactor.Builder builder =
        engine
            .redactor()
            .hiding(format == OutputFormat.PSEUDONYMISED ? Hiding.NUMBERED : Hiding.PLACEHOLDER);
    redactor = Redactors.build(builder, shaping.labels(), command);
    batches = Redactors.batches(redactor);
  }

  void write(Document document, Output.DocumentSink sink) throws IOException {
    sink.write(document.withText(batches.run(document).text()));
  }

  void write(CorpusReader documents, Output.DocumentSink sink, Progress progress) {
    batches.run(
        documents,
        new Sink<>() {
          @Override
          public void accept(Document document, Redaction redaction) throws IOException {
            sink.write(document.withText(redaction.text()));
          }

          @Override
          public void flush(boolean isPaused) throws IOException {
            sink.flush(isPaused);
          }
        },
        progress);
  }

  @Override
  public void close() {
    redactor.close();
  }
}
