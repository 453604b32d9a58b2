package org.nestner.bench.redaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.nestner.redact.Span;

/** A text with its marked spans. */
record Sample(String text, List<Span> marked) {
  private static final Pattern MARK = Pattern.compile("⟦([^|]+)\\|([^⟧]*)⟧");
  private static final Pattern JOINS_LEFT = Pattern.compile("[.,;:!?)]+|n't|'[a-z]{1,2}");

  /** Reads the project's own texts, whose files explain their marks. */
  static List<Sample> readMarked(Path file) throws IOException {
    List<Sample> samples = new ArrayList<>();
    for (String source : Files.readString(file).strip().split("\n====\n", -1)) {
      StringBuilder text = new StringBuilder();
      List<Span> marked = new ArrayList<>();
      Matcher mark = MARK.matcher(source);
      while (mark.find()) {
        mark.appendReplacement(text, "$2");
        marked.add(
            new Span(text.length() - mark.group(2).length(), text.length(), mark.group(1), 1));
      }
      samples.add(new Sample(mark.appendTail(text).toString(), marked));
    }
    return samples.subList(1, samples.size());
  }

  /** Reads JSON Lines with {@code entities}, over a {@code text} or over {@code tokens}. */
  static List<Sample> readJsonLines(Path file) throws IOException {
    List<Sample> samples = new ArrayList<>();
    ObjectMapper json = new ObjectMapper();
    try (InputStream bytes = Files.newInputStream(file);
        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(bytes) : bytes) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        JsonNode row = json.readTree(line);
        samples.add(row.has("text") ? ofText(row) : ofTokens(row));
      }
    }
    return samples;
  }

  private static Sample ofText(JsonNode row) {
    String text = row.path("text").asText();
    List<Span> marked = new ArrayList<>();
    for (JsonNode entity : row.path("entities")) {
      int start = text.offsetByCodePoints(0, entity.path("start").asInt());
      int end = text.offsetByCodePoints(0, entity.path("end").asInt());
      marked.add(new Span(start, end, entity.path("label").asText(), 1));
    }
    return new Sample(text, marked);
  }

  private static Sample ofTokens(JsonNode row) {
    StringBuilder text = new StringBuilder();
    List<Span> tokens = new ArrayList<>();
    for (JsonNode token : row.path("tokens")) {
      text.append(tokens.isEmpty() || JOINS_LEFT.matcher(token.asText()).matches() ? "" : " ");
      tokens.add(new Span(text.length(), text.append(token.asText()).length(), "", 1));
    }
    List<Span> marked = new ArrayList<>();
    for (JsonNode entity : row.path("entities")) {
      int start = tokens.get(entity.path("start").asInt()).start();
      int end = tokens.get(entity.path("end").asInt() - 1).end();
      marked.add(new Span(start, end, entity.path("label").asText(), 1));
    }
    return new Sample(text.toString(), marked);
  }
}
