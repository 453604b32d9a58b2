package org.nestner.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.nestner.ModelException;
import org.nestner.internal.json.Json;

/** The strings that have a row in a table. Row 0 is for every other string; entries start at 1. */
public final class Vocabulary {
  public static final int UNKNOWN = 0;

  private final List<String> entries;
  private final Map<String, Integer> rows;

  public Vocabulary(List<String> entries) {
    this.entries = List.copyOf(entries);
    this.rows = new HashMap<>(2 * entries.size());
    for (int i = 0; i < entries.size(); i++) {
      rows.putIfAbsent(entries.get(i), i + 1);
    }
  }

  public static Vocabulary parse(byte[] bytes, Function<String, ModelException> failure) {
    JsonNode list = Json.parse(bytes, failure);
    List<String> entries = new ArrayList<>(list.size());
    for (JsonNode entry : list) {
      if (entry.isTextual()) {
        entries.add(entry.textValue());
      }
    }
    if (!list.isArray() || entries.size() != list.size()) {
      throw failure.apply("it must hold a JSON list of strings");
    }
    return new Vocabulary(entries);
  }

  /** The file form: a JSON list. */
  public byte[] toBytes() {
    return (Json.array(entries) + "\n").getBytes(UTF_8);
  }

  public List<String> entries() {
    return entries;
  }

  /** The number of table rows, the unknown one included. */
  public int rows() {
    return entries.size() + 1;
  }

  public int row(String entry) {
    return rows.getOrDefault(entry, UNKNOWN);
  }
}
