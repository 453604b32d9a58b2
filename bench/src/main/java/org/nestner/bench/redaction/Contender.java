package org.nestner.bench.redaction;

import java.io.IOException;
import java.util.List;
import org.nestner.redact.Redaction;
import org.nestner.redact.Redactor;

/** A tool under its default settings, on one thread. */
interface Contender extends AutoCloseable {
  /** The redacted texts, and the time that the tool itself took. */
  record Result(List<String> texts, double seconds) {}

  String name();

  Result redact(List<String> texts) throws IOException;

  @Override
  void close();

  /** The redactor. */
  final class Nestner implements Contender {
    private final Redactor redactor = Redactor.builder().threads(1).build();

    @Override
    public String name() {
      return "nestner";
    }

    @Override
    public Result redact(List<String> texts) {
      long started = System.nanoTime();
      List<String> redacted = redactor.redactAll(texts).stream().map(Redaction::text).toList();
      return new Result(redacted, (System.nanoTime() - started) / 1e9);
    }

    @Override
    public void close() {
      redactor.close();
    }
  }
}
