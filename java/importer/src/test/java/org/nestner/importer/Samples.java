package org.nestner.importer;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.nestner.internal.json.Json;
import org.nestner.testing.TestFiles;

/** The tiny checkpoints that Python's libraries wrote, and what those libraries say about them. */
public final class Samples {
  private Samples() {}

  public static Path file(String relative) {
    return TestFiles.root()
        .resolve("java/importer/src/test/resources/checkpoints")
        .resolve(relative);
  }

  public static JsonNode expected(String folder) {
    return json(file(folder + "/expected.json"));
  }

  public static JsonNode json(Path file) {
    try {
      return Json.parse(Files.readAllBytes(file), IllegalStateException::new);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Numbers, of which those that are not finite are spelled as strings. */
  public static float[] floats(Iterable<JsonNode> list) {
    List<JsonNode> items = new ArrayList<>();
    list.forEach(items::add);
    float[] values = new float[items.size()];
    for (int i = 0; i < values.length; i++) {
      JsonNode item = items.get(i);
      values[i] = item.isTextual() ? Float.parseFloat(item.asText()) : (float) item.asDouble();
    }
    return values;
  }

  public static List<String> strings(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).toList();
  }
}
