package org.nestner.importer.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.nestner.internal.json.Json;

/** Reads the configs and vocabularies of a source. */
public final class JsonFiles {
  /** The largest supported tokenizers take under a third of this. */
  private static final int LARGEST = 64 << 20;

  private JsonFiles() {}

  public static JsonNode read(Path file) {
    return Json.parse(bytes(file), new Failure(file));
  }

  public static byte[] bytes(Path file) {
    try {
      if (Files.size(file) > LARGEST) {
        throw new Failure(file).apply("at " + Files.size(file) + " bytes it is too large");
      }
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new Failure(file).because(e);
    }
  }
}
