package org.nestner.spark.internal;

import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.Backend;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.corpus.Rules;

/** What a recognizer is built from. */
public record RecognizerSettings(
    List<String> models, List<String> ruleFiles, Backend backend, @Nullable Precision precision)
    implements Serializable {

  private record Loaded(List<Long> version, Recognizer recognizer) {}

  /** A recognizer that is replaced is freed when the last task lets go of it. */
  private static final Map<RecognizerSettings, Loaded> LOADED = new ConcurrentHashMap<>();

  /** This JVM's recognizer, which is loaded again if its files have changed. */
  public Recognizer shared() {
    List<Long> version = version(models, ruleFiles);
    return LOADED
        .compute(
            this,
            (unused, known) ->
                known != null && known.version().equals(version)
                    ? known
                    : new Loaded(version, build()))
        .recognizer();
  }

  /** Changes when one of the models or files does. */
  static List<Long> version(List<String> models, List<String> files) {
    return Stream.concat(
            models.stream().map(folder -> new File(folder, "config.json")),
            files.stream().map(File::new))
        .flatMap(file -> Stream.of(file.lastModified(), file.length()))
        .toList();
  }

  private Recognizer build() {
    // Spark already runs a task on every core.
    Recognizer.Builder builder = Recognizer.builder().backend(backend).threads(1);
    models.forEach(builder::model);
    ruleFiles.forEach(file -> builder.source(Rules.read(Path.of(file))));
    return (precision == null ? builder : builder.precision(precision)).build();
  }
}
