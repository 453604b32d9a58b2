package org.nestner.documents.internal.format;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A stretch of a chunk's source that may be rewritten. */
interface Part {
  Stream<Value> values();

  /** Turns the edits of its values' texts into edits of the source. */
  List<Edit> inSource(String source, Function<Value, List<Edit>> edits);
}
