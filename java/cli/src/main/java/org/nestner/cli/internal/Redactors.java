package org.nestner.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.Backend;
import org.nestner.NestnerException;
import org.nestner.corpus.Document;
import org.nestner.corpus.Rules;
import org.nestner.internal.FileErrors;
import org.nestner.io.internal.Printable;
import org.nestner.redact.Field;
import org.nestner.redact.Mapping;
import org.nestner.redact.Redaction;
import org.nestner.redact.Redactor;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** What the commands that redact share. */
final class Redactors {
  private Redactors() {}

  /** The default models always run, and those of {@code --model} beside them. */
  static Redactor.Builder builder(
      List<String> models,
      List<Rules> rules,
      @Nullable Backend backend,
      @Nullable Integer threads) {
    Redactor.Builder builder = Redactor.builder();
    boolean hasDefaults = models.stream().noneMatch("none"::equalsIgnoreCase);
    models.stream()
        .filter(model -> !(hasDefaults && model.equalsIgnoreCase("english")))
        .forEach(builder::model);
    rules.forEach(builder::source);
    if (backend != null) {
      builder.backend(backend);
    }
    return threads == null ? builder : builder.threads(threads);
  }

  /** A mistyped label or setting is a wrong call. */
  static Redactor build(
      Redactor.Builder builder, @Nullable List<String> labels, CommandSpec command) {
    try {
      return (labels == null ? builder : builder.labels(labels)).build();
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          command.commandLine(), Printable.of(String.valueOf(e.getMessage())), e);
    }
  }

  /** Runs documents in batches. A document's other fields tell who is who, as in {@code redact}. */
  static Batches<Redaction> batches(Redactor redactor) {
    return new Batches<>(
        documents ->
            redactor.redactRecords(documents.stream().map(Redactors::fields).toList()).stream()
                .map(record -> record.get(0))
                .toList());
  }

  static Mapping readMapping(Path file) {
    try {
      return Mapping.read(file);
    } catch (IOException e) {
      String reason = FileErrors.reason(e).replaceFirst("\\.?$", ".");
      throw new NestnerException(
          Printable.of(reason.startsWith(file + ": ") ? reason : file + ": " + reason), e);
    }
  }

  private static List<Field> fields(Document document) {
    String name =
        document.fields().stream()
            .filter(Document.Field::isText)
            .map(Document.Field::name)
            .findFirst()
            .orElse("");
    List<Field> fields = new ArrayList<>();
    fields.add(new Field(name.equals("text") ? "" : name, document.asText().text()));
    // Lists and objects may be the answers of an annotated file.
    document.fields().stream()
        .filter(field -> !field.isText() && !field.value().matches("(?s)\\s*[\\[{].*"))
        .forEach(field -> fields.add(new Field(field.name(), field.value())));
    return fields;
  }
}
