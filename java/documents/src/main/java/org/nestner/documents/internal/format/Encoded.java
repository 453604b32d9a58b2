package org.nestner.documents.internal.format;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A range that holds chunks in an encoding such as Base64, or that gives way to them.
 *
 * @param always whether it is written anew even if none of its chunks has changed
 */
record Encoded(
    int start, int end, List<Chunk> chunks, Function<List<String>, String> encode, boolean always)
    implements Part {
  /** Replaces what cannot be redacted. */
  static Encoded replacing(int start, int end, String replacement) {
    return new Encoded(start, end, List.of(), none -> replacement, true);
  }

  @Override
  public Stream<Value> values() {
    return chunks.stream().flatMap(chunk -> chunk.values().stream());
  }

  @Override
  public List<Edit> inSource(String source, Function<Value, List<Edit>> edits) {
    List<String> written = chunks.stream().map(chunk -> chunk.write(edits)).toList();
    return always || !written.equals(chunks.stream().map(Chunk::source).toList())
        ? List.of(new Edit(start, end, encode.apply(written)))
        : List.of();
  }
}
