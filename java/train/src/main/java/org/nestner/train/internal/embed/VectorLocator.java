package org.nestner.train.internal.embed;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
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

  static String notFound(String name) {
    return "The word vectors \"%s\" are neither beside the recipe nor in %s. For a spaCy model, run weights/fetch-vectors with its name."
        .formatted(name, cache());
  }

  private static Path cache() {
    return UserCache.folder("vectors");
  }
}
