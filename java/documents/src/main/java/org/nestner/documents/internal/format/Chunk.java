package org.nestner.documents.internal.format;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * One record of a file, such as a row, as it was written. Whatever is not edited is copied, so
 * every character of the source must belong to a value or be syntax.
 */
public final class Chunk {
  private final String origin;
  private final String source;
  private final List<Part> parts;

  Chunk(String origin, String source, List<? extends Part> parts) {
    this.origin = origin;
    this.source = source;
    this.parts = List.copyOf(parts);
  }

  /** A text with no syntax. */
  public static Chunk ofText(String origin, String name, String text) {
    return new Chunk(
        origin, text, List.of(Value.verbatim(name, text, 0, UnaryOperator.identity())));
  }

  public String origin() {
    return origin;
  }

  public int length() {
    return source.length();
  }

  public List<Value> values() {
    return parts.stream().flatMap(Part::values).filter(value -> !value.text().isBlank()).toList();
  }

  /** The source, with these edits of each value's text. */
  public String write(Function<Value, List<Edit>> edits) {
    List<Edit> all = new ArrayList<>();
    parts.forEach(part -> all.addAll(part.inSource(source, edits)));
    return all.isEmpty() ? source : Edit.apply(source, all);
  }

  String source() {
    return source;
  }
}
