package org.nestner.corpus.internal.read;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.Warnings;

/** Gives the text of a kind of file that another module knows, such as HTML or PDF. */
public interface TextExtractor {
  /** The file is held in memory, with what is made of it. */
  long LARGEST_FILE = Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 8);

  /** In lower case, without their dots. */
  Set<String> extensions();

  /**
   * The text of a whole file.
   *
   * @param name has one of the extensions
   * @param origin what messages call the file
   * @param encoding that of text which does not state its own, if the user has named one
   */
  String text(
      byte[] file, String name, String origin, @Nullable Charset encoding, Warnings warnings)
      throws IOException;

  /** The one on the class path that reads a file of this name. */
  static Optional<TextExtractor> of(String name) {
    // Other files are spared the search of the class path.
    return find(name, Set.of("html", "htm", "xhtml", "eml", "pdf", "docx"));
  }

  static Optional<TextExtractor> ofOfficeFile(String name) {
    return find(name, Set.of("pdf", "docx"));
  }

  static byte[] readAll(InputStream in, String origin) throws IOException {
    byte[] file = in.readNBytes((int) LARGEST_FILE + 1);
    if (file.length > LARGEST_FILE) {
      throw new BadRecord(
          origin,
          "it has more than %s bytes, the limit with this much memory".formatted(LARGEST_FILE));
    }
    return file;
  }

  private static Optional<TextExtractor> find(String name, Set<String> extensions) {
    String extension = FileNames.extension(name);
    return extensions.contains(extension)
        ? ServiceLoader.load(TextExtractor.class, TextExtractor.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .filter(extractor -> extractor.extensions().contains(extension))
            .findFirst()
        : Optional.empty();
  }
}
