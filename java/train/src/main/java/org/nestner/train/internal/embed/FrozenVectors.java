package org.nestner.train.internal.embed;

import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.nestner.NestnerException;
import org.nestner.importer.internal.ModelPart;
import org.nestner.importer.internal.vectors.WordVectors;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.embed.VectorEmbedder;
import org.nestner.train.internal.data.TrainingData;

/**
 * The recipe entry of a table of word vectors that is not trained.
 *
 * @param name a path from {@code folder}, or the name of installed vectors
 * @param limit how many of the most frequent words to keep, besides those of the training data
 */
record FrozenVectors(String name, Path folder, int limit) implements EmbedderRecipe {
  static FrozenVectors read(JsonObject json, Path folder) {
    int limit = json.has("limit") ? json.integer("limit", 0, Integer.MAX_VALUE) : 100_000;
    return new FrozenVectors(json.string("vectors"), folder, limit);
  }

  @Override
  public TrainableEmbedder build(TrainingData data, String fileSuffix, Consumer<String> log) {
    Path source =
        VectorLocator.find(name, folder)
            .orElseThrow(() -> new NestnerException(VectorLocator.notFound(name)));
    List<List<String>> words =
        data.train().stream()
            .flatMap(example -> example.words().stream())
            .distinct()
            .map(VectorEmbedder::spellings)
            .toList();
    Set<String> spellings = words.stream().flatMap(List::stream).collect(Collectors.toSet());
    Map<String, float[]> vectors = WordVectors.read(source, spellings, limit);
    long covered =
        words.stream().filter(word -> word.stream().anyMatch(vectors::containsKey)).count();
    if (covered == 0) {
      throw new NestnerException(source + " has a vector for none of the training words.");
    }
    log.accept(name + " has vectors for " + covered + " of " + words.size() + " words");
    int width = vectors.values().iterator().next().length;
    Matrix table = Matrix.zeros(vectors.size() + 1, width);
    // The first row, for unknown words, stays zero.
    vectors.values().forEach(FloatBuffer.wrap(table.values()).position(width)::put);
    ModelPart part = new ModelPart(fileSuffix);
    part.matrix("weight", table.rows(), width, table::values);
    String vocabulary = part.vocabulary("vectors", List.copyOf(vectors.keySet()));
    return new FrozenEmbedder(new VectorEmbedder.Config(vocabulary, width), part);
  }
}
