package org.nestner.corpus.internal.read;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.nestner.corpus.InputFormat;

/** What a file's name says, apart from its case and a suffix for compression. */
public final class FileNames {
  private static final List<String> COMPRESSED = List.of(".gz", ".xz");

  private FileNames() {}

  /** The format that the name promises. */
  static Optional<InputFormat> format(String name) {
    return switch (extension(name)) {
      case "txt" -> Optional.of(InputFormat.TEXT);
      case "jsonl", "ndjson" -> Optional.of(InputFormat.JSONL);
      case "ann" -> Optional.of(InputFormat.BRAT);
      case "pubtator" -> Optional.of(InputFormat.PUBTATOR);
      case "conll", "conllu", "conllup", "iob", "iob2", "bio" -> Optional.of(InputFormat.CONLL);
      case "mrg", "nne" -> Optional.of(InputFormat.NNE);
      default -> Optional.empty();
    };
  }

  /** In lower case, without its dot. */
  public static String extension(String name) {
    String bare = uncompressed(name);
    return bare.substring(stem(name).length()).toLowerCase(Locale.ROOT).replace(".", "");
  }

  /** The file that differs only in its extension, and perhaps in compression. */
  static Optional<Path> sibling(String name, String extension) {
    for (String spelling : List.of(extension, extension.toUpperCase(Locale.ROOT))) {
      for (String suffix : List.of("", ".gz", ".xz")) {
        Path path = Path.of(stem(name) + "." + spelling + suffix);
        if (Files.isRegularFile(path)) {
          return Optional.of(path);
        }
      }
    }
    return Optional.empty();
  }

  /** Whether it is one of the files that come with a corpus without being part of it. */
  static boolean isCompanion(String name) {
    String file = String.valueOf(Path.of(stem(name)).getFileName()).toUpperCase(Locale.ROOT);
    return Set.of("README", "LICENSE", "LICENCE", "COPYING").contains(file)
        || extension(name).equals("conf");
  }

  static String stem(String name) {
    String bare = uncompressed(name);
    int dot = bare.lastIndexOf('.');
    return dot > bare.lastIndexOf(File.separatorChar) ? bare.substring(0, dot) : bare;
  }

  private static String uncompressed(String name) {
    int suffix = name.length() - 3;
    return suffix > 0 && COMPRESSED.contains(name.substring(suffix).toLowerCase(Locale.ROOT))
        ? name.substring(0, suffix)
        : name;
  }
}
