package org.nestner.corpus.internal;

import static java.util.Objects.requireNonNull;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.FileErrors;

/**
 * A file, or standard input.
 *
 * @param folder the folder that it was found in, or null if it was named itself
 */
public record Input(String name, @Nullable Path folder, Opener opener) {
  /** The path that stands for standard input. */
  public static final String STANDARD = "-";

  /** Opens the bytes. */
  public interface Opener {
    InputStream open() throws IOException;
  }

  /** The inputs that paths name, checked up front so that a typo costs no work. */
  public static List<Input> of(List<Path> paths, InputStream standardInput) {
    List<Input> inputs = new ArrayList<>();
    for (Path path : paths) {
      if (path.toString().equals(STANDARD)) {
        inputs.add(new Input(STANDARD, null, () -> standardInput));
      } else {
        for (Path file : files(path)) {
          inputs.add(ofFile(file, file.equals(path) ? null : path));
        }
      }
    }
    return inputs;
  }

  public static Input ofFile(Path file, @Nullable Path folder) {
    // Unlike a channel's stream, this one can tell whether a named pipe has data.
    return new Input(file.toString(), folder, () -> new FileInputStream(file.toFile()));
  }

  /** The file itself, or the files under a folder in sorted order, leaving out hidden ones. */
  public static List<Path> files(Path path) {
    if (!Files.exists(path)) {
      throw new InputException(path.toString(), "no such file or folder");
    }
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> tree = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      return tree.filter(Files::isRegularFile)
          .filter(file -> !isHidden(path.relativize(file)))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new InputException(path.toString(), FileErrors.reason(e));
    } catch (UncheckedIOException e) {
      throw new InputException(path.toString(), FileErrors.reason(requireNonNull(e.getCause())));
    }
  }

  /** Whether writing to this path would overwrite this input. */
  public boolean isFile(Path path) throws IOException {
    Path own = Path.of(name.equals(STANDARD) ? "/dev/stdin" : name);
    return Files.isRegularFile(path) && Files.exists(own) && Files.isSameFile(own, path);
  }

  /** Whether it is a pipe or a terminal, whose next bytes may not be there yet. */
  public boolean isLive() {
    return name.equals(STANDARD) || !Files.isRegularFile(Path.of(name));
  }

  /** Its path below the folder that it was found in, or else its bare name. */
  public String relativeName() {
    Path path = Path.of(name);
    return String.valueOf(folder != null ? folder.relativize(path) : path.getFileName());
  }

  /** What messages call it. */
  public String description() {
    return name.equals(STANDARD) ? "standard input" : name;
  }

  private static boolean isHidden(Path relative) {
    return StreamSupport.stream(relative.spliterator(), false)
        .anyMatch(part -> part.toString().startsWith("."));
  }
}
