package org.nestner.importer.internal.huggingface;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.nestner.ModelException;
import org.nestner.importer.internal.Failure;
import org.nestner.importer.internal.JsonFiles;
import org.nestner.internal.json.Json;

/** Reads configs and vocabularies whole. */
final class SmallFiles {
  private SmallFiles() {}

  static ObjectNode json(Path file) {
    return json(JsonFiles.bytes(file), new Failure(file));
  }

  static ObjectNode json(byte[] bytes, Function<String, ModelException> failure) {
    if (Json.parse(bytes, failure) instanceof ObjectNode object) {
      return object;
    }
    throw failure.apply("it must hold a JSON object");
  }

  static List<String> lines(Path file) {
    return new String(JsonFiles.bytes(file), UTF_8).lines().toList();
  }
}
