package org.nestner.corpus.internal.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.nestner.NestnerException;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.Warnings;
import org.nestner.internal.Draft;
import org.nestner.internal.FileErrors;

/** Writes a brat folder that appears whole, once it is finished, or not at all. */
public final class BratFolder implements DocumentWriter {
  private final Draft draft;
  private final BratWriter writer;

  public BratFolder(Path folder, Warnings warnings) {
    try {
      requireVacant(folder);
      draft = new Draft(folder);
      try {
        writer = new BratWriter(Files.createDirectory(draft.path()), warnings);
      } catch (IOException | RuntimeException e) {
        draft.close();
        throw e;
      }
    } catch (IOException e) {
      throw new NestnerException(FileErrors.cannotWrite(folder, e), e);
    }
  }

  @Override
  public void write(Document document) throws IOException {
    writer.write(document);
  }

  @Override
  public void finish() throws IOException {
    writer.finish();
    draft.commit();
  }

  @Override
  public void close() throws IOException {
    draft.close();
  }

  private static void requireVacant(Path folder) throws IOException {
    if (!Draft.isVacant(folder)) {
      throw new IOException(
          "it is there already, and is not an empty folder. Remove it, or name another");
    }
    // The finished folder takes the place of the empty one, which would leave the shell in neither.
    if (Files.exists(folder) && Files.isSameFile(folder, Path.of("."))) {
      throw new IOException("it is the working folder. Name a new one inside it");
    }
  }
}
