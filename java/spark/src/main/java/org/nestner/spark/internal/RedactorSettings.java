package org.nestner.spark.internal;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.corpus.Rules;
import org.nestner.internal.FileErrors;
import org.nestner.io.internal.KeyFile;
import org.nestner.redact.Hiding;
import org.nestner.redact.Redactor;

/** What a redactor is built from. No labels stands for all personal data. */
public record RedactorSettings(
    List<String> models,
    List<String> ruleFiles,
    List<String> labels,
    List<String> allowed,
    @Nullable Hiding hiding,
    @Nullable String keyFile)
    implements Serializable {

  private record Loaded(List<Long> version, Redactor redactor) {}

  /** Settings that load the same files share their models. */
  private static final Map<List<List<String>>, Loaded> LOADED = new ConcurrentHashMap<>();

  /** This JVM's redactor, which is loaded again if its files have changed. */
  Redactor shared() {
    List<String> key = Stream.ofNullable(keyFile).toList();
    List<Long> version =
        RecognizerSettings.version(
            models, Stream.concat(ruleFiles.stream(), key.stream()).toList());
    Redactor redactor =
        LOADED
            .compute(
                List.of(models, ruleFiles, key),
                (unused, known) ->
                    known != null && known.version().equals(version)
                        ? known
                        : new Loaded(version, build()))
            .redactor()
            .withAllowed(allowed);
    redactor = labels.isEmpty() ? redactor : redactor.withLabels(labels);
    return hiding == null ? redactor : redactor.withHiding(hiding);
  }

  private Redactor build() {
    // Spark already runs a task on every core.
    Redactor.Builder builder = Redactor.builder().threads(1);
    // A default model that is named too would run twice.
    models.stream()
        .filter(model -> !model.equals("english") || models.contains("none"))
        .forEach(builder::model);
    ruleFiles.forEach(file -> builder.source(Rules.read(Path.of(file))));
    try {
      return (keyFile == null ? builder : builder.key(KeyFile.read(Path.of(keyFile)))).build();
    } catch (IOException e) {
      throw new NestnerException("Cannot read the key's file: " + FileErrors.reason(e) + ".", e);
    }
  }
}
