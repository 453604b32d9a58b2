package org.nestner.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.nestner.internal.Names;
import org.nestner.internal.json.Json;
import org.nestner.internal.simd.Level;

/** {@code bench/guard.json}: for each processor, an instruction level and each case's share. */
final class GuardFile {
  /** The shares of one processor. */
  record Entry(String processor, Level level, Map<String, Double> shares) {}

  private final Path path = Rig.root().resolve("bench/guard.json");
  private final ObjectNode entries;

  GuardFile() throws IOException {
    entries = (ObjectNode) Json.parse(Files.readAllBytes(path), IllegalStateException::new);
  }

  /** Virtual machines give one name to several generations, so the numbers count too. */
  static String thisProcessor() throws IOException {
    Path info = Path.of("/proc/cpuinfo");
    if (!Files.exists(info)) {
      return System.getProperty("os.name") + " " + System.getProperty("os.arch");
    }
    return Files.readAllLines(info).stream()
        .filter(
            line -> line.matches("(vendor_id|cpu family|model|CPU implementer|CPU part)\\s*:.*"))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .distinct()
        .collect(Collectors.joining(" "));
  }

  /** The entry of a processor, or else any whose level runs here. */
  Optional<Entry> closestTo(String processor) {
    return entries.properties().stream()
        .map(entry -> entry(entry.getKey(), entry.getValue()))
        .filter(entry -> Level.supported().contains(entry.level()))
        .min(Comparator.comparing(entry -> !entry.processor().equals(processor)));
  }

  void save(Entry entry) throws IOException {
    ObjectNode shares =
        entries
            .putObject(entry.processor())
            .put("level", Names.of(entry.level()))
            .putObject("shares");
    entry
        .shares()
        .forEach(
            (name, share) -> shares.put(name, BigDecimal.valueOf(share).round(new MathContext(3))));
    Files.write(path, Json.pretty(entries));
  }

  private static Entry entry(String processor, JsonNode json) {
    Map<String, Double> shares = new HashMap<>();
    json.get("shares")
        .properties()
        .forEach(share -> shares.put(share.getKey(), share.getValue().asDouble()));
    return new Entry(processor, Names.parse(Level.class, json.get("level").asText()), shares);
  }
}
