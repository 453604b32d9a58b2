package org.nestner.importer.internal.huggingface;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.nestner.ModelException;
import org.nestner.importer.internal.Failure;
import org.nestner.internal.json.Json;

/** Reads configs and vocabularies whole. */
final class SmallFiles {
  /** The largest tokenizers of these families take under a third of this. */
  private static final int LARGEST = 64 << 20;

  private SmallFiles() {}

  static byte[] bytes(Path file) {
    try {
      if (Files.size(file) > LARGEST) {
        throw new Failure(file).apply("at " + Files.size(file) + " bytes it is too large");
      }
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new Failure(file).because(e);
    }
  }

  static ObjectNode json(Path file) {
    return json(bytes(file), new Failure(file));
  }

  static ObjectNode json(byte[] bytes, Function<String, ModelException> failure) {
    if (Json.parse(bytes, failure) instanceof ObjectNode object) {
      return object;
    }
    throw failure.apply("it must hold a JSON object");
  }

  static List<String> lines(Path file) {
    return new String(bytes(file), UTF_8).lines().toList();
  }
}
