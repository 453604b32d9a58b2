package org.nestner.train.internal.embed;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.Int8Table;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.embed.EmbedderStack;
import org.nestner.train.internal.data.UserCache;

/** Finds the word vectors that a recipe names. */
final class VectorLocator {
  private VectorLocator() {}

  /** A path from the recipe's folder, or else a name in the cache that the fetch script fills. */
  static Optional<Path> find(String name, Path recipeFolder) {
    return Stream.of(recipeFolder.resolve(name), cache().resolve(name))
        .filter(Files::exists)
        .findFirst();
  }

  /** The vectors that the bundled {@code english} has for some words. It knows only lower case. */
  static Map<String, float[]> ofEnglish(Set<String> words) {
    try (ModelFolder english = ModelFolder.bundled("english")) {
      JsonObject table = english.config().object("network").objects("embedders").get(0);
      Vocabulary known = english.vocabulary(table.string("vocabulary"));
      int width = table.integer("width", 1, NetworkConfig.LARGEST_SIZE);
      String tensor = EmbedderStack.tensorPrefix(0) + "weight";
      Int8Table rows = english.weights().int8Table(tensor, known.rows(), width).orElseThrow();
      return words.stream()
          .filter(word -> known.row(word) != Vocabulary.UNKNOWN)
          .collect(
              Collectors.toMap(
                  word -> word, word -> rows.rows(new int[] {known.row(word)}).values()));
    }
  }

  static String notFound(String name) {
    return "The word vectors \"%s\" are neither beside the recipe nor in %s. For a spaCy model, run weights/fetch-vectors with its name."
        .formatted(name, cache());
  }

  private static Path cache() {
    return UserCache.folder("vectors");
  }
}
