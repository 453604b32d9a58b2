package org.nestner.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Where tests find their files. */
public final class TestFiles {
  private TestFiles() {}

  /** The top of the checkout. */
  public static Path root() {
    return Path.of(System.getProperty("nestner.root"));
  }

  /**
   * A file of the data that is not ours to commit, in the folder {@code NESTNER_DATA} or else
   * {@code shared} beside the checkout. Skips the test if it is not there.
   */
  public static Path external(String relative) {
    String folder = System.getenv("NESTNER_DATA");
    Path file =
        (folder != null ? Path.of(folder) : root().resolveSibling("shared")).resolve(relative);
    assumeTrue(Files.exists(file), () -> relative + " is not in NESTNER_DATA");
    return file;
  }

  /** A tiny model folder of every format version and kind of network. */
  public static List<Path> frozenModels() {
    try (Stream<Path> folders =
        Files.find(
            root().resolve("java"),
            6,
            (path, unused) -> path.getParent().endsWith("src/test/resources/frozen"))) {
      // GLiNER needs labels with every call, so it has tests of its own.
      return folders.filter(each -> !each.toString().contains("-gliner-")).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Another Java with this one's class path, for what cannot be done within a test's own. */
  public static ProcessBuilder java(List<String> flags, Class<?> main, String... args) {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(flags);
    Collections.addAll(
        command,
        "-XX:TieredStopAtLevel=1",
        "-cp",
        System.getProperty("java.class.path"),
        main.getName());
    Collections.addAll(command, args);
    return new ProcessBuilder(command);
  }
}
