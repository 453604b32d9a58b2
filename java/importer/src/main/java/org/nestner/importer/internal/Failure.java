package org.nestner.importer.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import org.nestner.ModelException;
import org.nestner.internal.FileErrors;

/** Words the problems of one source file. */
public record Failure(Path file) implements Function<String, ModelException> {
  @Override
  public ModelException apply(String problem) {
    return new ModelException("Cannot read " + file + ": " + problem + ".");
  }

  public ModelException because(IOException cause) {
    return apply(FileErrors.reason(cause));
  }
}
