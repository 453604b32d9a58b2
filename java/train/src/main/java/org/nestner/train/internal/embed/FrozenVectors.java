package org.nestner.train.internal.embed;

import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.nestner.NestnerException;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.importer.internal.vectors.WordVectors;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.network.embed.VectorsConfig;
import org.nestner.internal.network.embed.WordEmbedder;
import org.nestner.internal.text.StandardSplitter;
import org.nestner.train.internal.data.TrainingData;

/**
 * The recipe entry of a table of word vectors that is not trained.
 *
 * @param name a path from {@code folder}, or the name of installed vectors
 * @param limit how many of the most frequent words to keep, besides those of the training data
 * @param width what to cut the vectors down to; empty to keep them as they are
 * @param stems whether the vector of a word's stem follows its own
 * @param lowerCase whether to keep one entry for all the ways in which a word is capitalised
 * @param restoreCase see {@link VectorsConfig}
 */
record FrozenVectors(
    String name,
    Path folder,
    int limit,
    OptionalInt width,
    boolean stems,
    boolean lowerCase,
    boolean restoreCase)
    implements EmbedderRecipe {
  static FrozenVectors read(JsonObject json, Path folder, boolean lowerCaseByDefault) {
    boolean lowerCase = json.has("lowerCase") ? json.bool("lowerCase") : lowerCaseByDefault;
    boolean restoreCase = json.has("restoreCase") && json.bool("restoreCase");
    if (lowerCase && restoreCase) {
      throw json.invalid(
          "restoreCase", "needs the capitals that \"lowerCase\" takes out of the table");
    }
    return new FrozenVectors(
        json.string("vectors"),
        folder,
        json.has("limit") ? json.integer("limit", 0, Integer.MAX_VALUE) : 100_000,
        json.has("width") ? OptionalInt.of(json.integer("width", 1, 4096)) : OptionalInt.empty(),
        json.has("stems") && json.bool("stems"),
        lowerCase,
        restoreCase);
  }

  @Override
  public TrainableEmbedder build(TrainingData data, String fileSuffix, Consumer<String> log) {
    Map<String, float[]> vectors = readVectors(data, log);
    if (lowerCase) {
      Map<String, float[]> cased = new LinkedHashMap<>(vectors);
      vectors.clear();
      cased.forEach((word, vector) -> vectors.putIfAbsent(WordEmbedder.key(word), vector));
    }
    if (width.isPresent()) {
      cutDown(vectors, data, width.getAsInt());
    }
    int columns = columns(vectors);
    Matrix table = Matrix.zeros(vectors.size() + 1, columns);
    // The first row, for unknown words, stays zero.
    vectors.values().forEach(FloatBuffer.wrap(table.values()).position(columns)::put);
    ModelPart part = new ModelPart(fileSuffix);
    part.matrix("weight", table.rows(), columns, sink -> sink.accept(table.values()));
    List<String> words = List.copyOf(vectors.keySet());
    VectorsConfig config =
        new VectorsConfig(part.vocabulary("vectors", words), columns, stems, restoreCase);
    return new FrozenEmbedder(config, part, config.casing(new Vocabulary(words)));
  }

  Map<String, float[]> readVectors(TrainingData data, Consumer<String> log) {
    Path source =
        VectorLocator.find(name, folder)
            .orElseThrow(() -> new NestnerException(VectorLocator.notFound(name)));
    List<List<String>> words =
        data.train().stream()
            .flatMap(example -> example.words().stream())
            .distinct()
            .map(VectorsConfig::spellings)
            .toList();
    Set<String> spellings = words.stream().flatMap(List::stream).collect(Collectors.toSet());
    Map<String, float[]> vectors = WordVectors.read(source, spellings, limit);
    long covered =
        words.stream().filter(word -> word.stream().anyMatch(vectors::containsKey)).count();
    if (covered == 0) {
      throw new NestnerException(source + " has a vector for none of the training words.");
    }
    log.accept(name + " has vectors for " + covered + " of " + words.size() + " words");
    return vectors;
  }

  private void cutDown(Map<String, float[]> vectors, TrainingData data, int columns) {
    if (columns > columns(vectors)) {
      throw new NestnerException(
          "The vectors of %s are %s wide, so they cannot be cut down to a width of %s."
              .formatted(name, columns(vectors), columns));
    }
    LabelProjection projection = LabelProjection.fit(vectors, data, columns);
    vectors.keySet().removeIf(FrozenVectors::isUnreachable);
    vectors.replaceAll((word, vector) -> projection.apply(vector));
  }

  /**
   * Whether no word is spelled like an entry, such as "E-Mail", which the splitter cuts in three.
   */
  static boolean isUnreachable(String entry) {
    return new StandardSplitter()
        .split(List.of(entry.replace('#', '0')))
        .filter(sentence -> sentence.length() == 1)
        .isEmpty();
  }

  private static int columns(Map<String, float[]> vectors) {
    return vectors.values().iterator().next().length;
  }
}
