package org.nestner.train.internal.teacher;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.nestner.Mention;
import org.nestner.NestnerException;
import org.nestner.Options;
import org.nestner.Recognizer;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.internal.Draft;
import org.nestner.internal.FileErrors;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolder;
import org.nestner.train.internal.loop.Report;

/** A model that labels text. What it has labelled once is read back from a cache. */
public final class Teacher implements AutoCloseable {
  private static final int CHUNK_CHARACTERS = 100_000;
  private static final long REPORT_NANOS = TimeUnit.SECONDS.toNanos(15);

  private final String name;
  private final String fingerprint;
  private final Recognizer recognizer;
  private final Options options;
  private final Path cache;

  public Teacher(String nameOrFolder, List<String> labels, Path cache) {
    this.options = labels.isEmpty() ? Options.defaults() : Options.defaults().labels(labels);
    this.name = nameOrFolder;
    this.cache = cache;
    try (ModelFolder folder = ModelFolder.named(nameOrFolder)) {
      fingerprint =
          ModelConfig.read(folder.config()).toJson()
              + folder.config().raw("checksums").toString()
              + labels;
    }
    recognizer =
        (ModelFolder.meansBundled(name)
                ? Recognizer.builder(name)
                : Recognizer.builder(Path.of(name)))
            .build();
  }

  String name() {
    return name;
  }

  /** Those that it was asked for, or else all of its own. */
  List<String> labels() {
    // An empty call refuses labels that are wrong or missing.
    recognize(List.of());
    List<String> asked = options.labels();
    return recognizer.takesAnyLabel()
        ? asked
        : recognizer.labels().stream()
            .filter(own -> asked.isEmpty() || asked.stream().anyMatch(own::equalsIgnoreCase))
            .toList();
  }

  List<List<Mention>> recognize(List<List<String>> sentences) {
    return recognizer.recognizeAllWords(sentences, options);
  }

  List<Document> label(List<Document> documents, Consumer<String> log) {
    List<Document> labelled = new ArrayList<>();
    long total = documents.stream().mapToLong(document -> document.text().length()).sum();
    long done = 0;
    long doneAtReport = 0;
    long reported = System.nanoTime();
    while (labelled.size() < documents.size()) {
      int end = labelled.size();
      for (long limit = done + CHUNK_CHARACTERS; end < documents.size() && done < limit; end++) {
        done += documents.get(end).text().length();
      }
      labelled.addAll(labelChunk(documents.subList(labelled.size(), end)));
      long elapsed = System.nanoTime() - reported;
      if (elapsed > REPORT_NANOS && done < total) {
        Duration left =
            Duration.ofNanos(
                (long)
                    ((double) elapsed / (double) (done - doneAtReport) * (double) (total - done)));
        log.accept(
            "%s has labelled %s%% of the text, %s"
                .formatted(name, 100 * done / total, Report.timeLeft(left)));
        reported += elapsed;
        doneAtReport = done;
      }
    }
    return labelled;
  }

  @Override
  public void close() {
    recognizer.close();
  }

  private List<Document> labelChunk(List<Document> chunk) {
    Path file = cache.resolve(key(chunk) + ".json");
    try {
      if (!Files.exists(file)) {
        Files.createDirectories(cache);
        try (Draft draft = new Draft(file)) {
          Files.writeString(draft.path(), find(chunk).toString());
          draft.commit();
        }
      }
      JsonNode found =
          Json.parse(
              Files.readAllBytes(file),
              problem -> new NestnerException(file + " is damaged. Remove it."));
      return IntStream.range(0, chunk.size())
          .mapToObj(
              i ->
                  chunk
                      .get(i)
                      .withAnnotations(
                          found
                              .path(i)
                              .valueStream()
                              .map(
                                  each ->
                                      new Annotation(
                                          each.path(0).asInt(),
                                          each.path(1).asInt(),
                                          each.path(2).asText()))
                              .toList()))
          .toList();
    } catch (IOException e) {
      throw new NestnerException(FileErrors.cannotWrite(file, e), e);
    }
  }

  /** Only offsets and labels, so that the cache holds none of the user's text. */
  private ArrayNode find(List<Document> chunk) {
    Iterator<List<Mention>> inTexts =
        recognizer
            .recognizeAll(
                chunk.stream().filter(each -> each.tokens().isEmpty()).map(Document::text).toList(),
                options)
            .iterator();
    Iterator<List<Mention>> inWords =
        recognizer
            .recognizeAllWords(
                chunk.stream().flatMap(each -> each.tokens().stream()).toList(), options)
            .iterator();
    ArrayNode all = Json.object().arrayNode();
    for (Document document : chunk) {
      ArrayNode own = all.addArray();
      (document.tokens().isEmpty() ? inTexts : inWords)
          .next()
          .forEach(each -> own.addArray().add(each.start()).add(each.end()).add(each.label()));
    }
    return all;
  }

  private UUID key(List<Document> chunk) {
    ArrayNode content = Json.object().arrayNode().add(fingerprint);
    chunk.forEach(
        each ->
            each.tokens()
                .ifPresentOrElse(
                    tokens -> content.add(Json.array(tokens)), () -> content.add(each.text())));
    return UUID.nameUUIDFromBytes(content.toString().getBytes(UTF_8));
  }
}
