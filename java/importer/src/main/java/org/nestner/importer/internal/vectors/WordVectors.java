package org.nestner.importer.internal.vectors;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.nestner.NestnerException;
import org.nestner.internal.FileErrors;

/**
 * Reads word2vec's text and binary files, GloVe's, fastText's {@code .vec}, and spaCy's folders.
 */
public final class WordVectors {
  static final int WIDEST = 1 << 14;

  private WordVectors() {}

  /**
   * The vectors of the source's first {@code leading} words, which are its most frequent, and of
   * those other {@code words} that it has. The map is in the source's order.
   */
  public static Map<String, float[]> read(Path source, Set<String> words, int leading) {
    try {
      return Files.isDirectory(source)
          ? SpacyVectors.read(source, words, leading)
          : VectorFile.read(source, words, leading);
    } catch (IOException e) {
      throw new NestnerException(
          "Cannot read word vectors from " + source + ": " + FileErrors.reason(e) + ".", e);
    }
  }

  static float[] requireFinite(String word, float[] vector) throws IOException {
    for (float value : vector) {
      if (!Float.isFinite(value)) {
        throw new IOException("the vector of \"" + word + "\" holds " + value);
      }
    }
    return vector;
  }
}
