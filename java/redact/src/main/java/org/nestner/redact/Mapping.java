package org.nestner.redact;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.nestner.redact.internal.hide.MappingFile;
import org.nestner.redact.internal.hide.PseudonymTable;

/**
 * Keeps pseudonyms the same through a corpus or a conversation, and puts the originals back.
 * Thread-safe. It holds all the personal data that was hidden, so guard it like the originals.
 *
 * <pre>{@code
 * Mapping mapping = new Mapping();
 * String reply = model.chat(redactor.redact(prompt, mapping).text());
 * String answer = mapping.restore(reply);
 * }</pre>
 *
 * <p>So that restoring is exact, each further spelling of a name gets a letter: if "Ada Lovelace"
 * is {@code PERSON_1}, then "Lovelace" is {@code PERSON_1b}.
 */
public final class Mapping {
  final PseudonymTable table;

  /** An empty mapping. */
  public Mapping() {
    this(new PseudonymTable());
  }

  private Mapping(PseudonymTable table) {
    this.table = table;
  }

  /**
   * Reads a file that {@link #write} wrote.
   *
   * @throws IOException also if it is no mapping, or is from a later release
   */
  public static Mapping read(Path file) throws IOException {
    return new Mapping(MappingFile.read(file));
  }

  /**
   * Reads what {@link #toJson} gave.
   *
   * @throws IllegalArgumentException if it is no mapping, or is from a later release
   */
  public static Mapping fromJson(String json) {
    return new Mapping(MappingFile.parse(json));
  }

  /** Writes a file that only its owner can read. It replaces an older one whole, or not at all. */
  public void write(Path file) throws IOException {
    MappingFile.write(toJson(), file);
  }

  /** The content of its file, for another kind of store. */
  public String toJson() {
    return MappingFile.format(table);
  }

  /** Replaces every pseudonym that it knows by its original. */
  public String restore(String text) {
    return restore(text, UnaryOperator.identity());
  }

  /**
   * Like {@link #restore(String)}, for JSON or markup, such as the arguments of a tool call.
   *
   * @param escape is applied to each original, so that it stays text
   */
  public String restore(String text, UnaryOperator<String> escape) {
    Restorer restorer = restorer(escape);
    return restorer.next(text) + restorer.finish();
  }

  /** Starts to restore a text that comes in chunks. */
  public Restorer restorer() {
    return restorer(UnaryOperator.identity());
  }

  /** Like {@link #restorer()}, with each original escaped. */
  public Restorer restorer(UnaryOperator<String> escape) {
    return table.restorer(requireNonNull(escape, "escape"));
  }

  /** A copy of each pseudonym with its original, in the order in which they were given out. */
  public Map<String, String> toMap() {
    return table.toMap();
  }

  /** The number of pseudonyms. */
  public int size() {
    return table.size();
  }
}
