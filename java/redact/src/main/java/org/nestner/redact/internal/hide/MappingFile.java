package org.nestner.redact.internal.hide;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** The JSON form of a mapping. No message quotes the file, which holds personal data. */
public final class MappingFile {
  private static final String FORMAT = "nestner-mapping";
  private static final int VERSION = 1;

  /** Escapes keep even half of a surrogate pair exact. */
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private MappingFile() {}

  public static String format(PseudonymTable mapping) {
    ObjectNode root = JSON.createObjectNode().put("format", FORMAT).put("version", VERSION);
    ArrayNode list = root.putArray("entries");
    synchronized (mapping) {
      for (PseudonymTable.Entry entry : mapping.entries) {
        list.addObject()
            .put("pseudonym", entry.pseudonym())
            .put("original", entry.original())
            .put("identity", entry.identity());
      }
      mapping.reserved.forEach(root.putArray("reserved")::add);
    }
    try {
      return JSON.writerWithDefaultPrettyPrinter().writeValueAsString(root) + '\n';
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static PseudonymTable parse(String json) {
    JsonNode root;
    try {
      root = JSON.readTree(json.startsWith("\uFEFF") ? json.substring(1) : json);
    } catch (JsonProcessingException quotesTheFile) {
      JsonLocation place = quotesTheFile.getLocation();
      throw new IllegalArgumentException(
          "The mapping is not valid JSON, or is cut short"
              + (place == null ? "." : ", at line " + place.getLineNr() + "."));
    }
    require(root.path("format").asText().equals(FORMAT), "This is not a mapping.");
    require(root.path("version").asInt() >= 1, "The mapping has no version.");
    require(
        root.path("version").asInt() <= VERSION,
        "The mapping has version %d, and this nestner reads up to %d. Use a later one."
            .formatted(root.path("version").asInt(), VERSION));
    require(root.path("entries").isArray(), "The mapping has no entries.");
    PseudonymTable mapping = new PseudonymTable();
    for (JsonNode entry : root.path("entries")) {
      String pseudonym = entry.path("pseudonym").asText("");
      String identity = entry.path("identity").asText("");
      require(
          !pseudonym.isEmpty()
              && !mapping.originals.has(pseudonym)
              && entry.path("original").isTextual()
              && !entry.path("original").asText().isEmpty()
              && identity.contains(":"),
          "Entry " + (mapping.size() + 1) + " of the mapping is damaged, or repeats a pseudonym.");
      mapping.add(new PseudonymTable.Entry(pseudonym, entry.path("original").asText(), identity));
    }
    root.path("reserved").forEach(placeholder -> mapping.reserved.add(placeholder.asText()));
    return mapping;
  }

  public static PseudonymTable read(Path file) throws IOException {
    try {
      return parse(Files.readString(file));
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  public static void write(String json, Path file) throws IOException {
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    // A temporary file is its owner's alone from the start.
    Path draft = Files.createTempFile(target.resolveSibling("."), ".mapping-", null);
    try {
      Files.write(draft, json.getBytes(UTF_8), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException(problem);
    }
  }
}
