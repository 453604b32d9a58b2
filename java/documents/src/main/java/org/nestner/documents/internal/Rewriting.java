package org.nestner.documents.internal;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nestner.documents.internal.format.Context;
import org.nestner.documents.internal.format.Edit;
import org.nestner.documents.internal.format.Value;
import org.nestner.redact.Mapping;
import org.nestner.redact.Redaction;
import org.nestner.redact.Redactor;

/** What is done to the values of records: redacting or restoring. */
public interface Rewriting {
  /** The edits of each value that changes, and what a reviewer should see. */
  record Result(Map<Value, List<Edit>> edits, Map<Value, Redaction> redactions) {
    Result() {
      this(new IdentityHashMap<>(), new IdentityHashMap<>());
    }

    List<Edit> editsOf(Value value) {
      return edits.getOrDefault(value, List.of());
    }
  }

  /** Each record is the values that belong together. */
  Result rewrite(List<List<Value>> records);

  Context.Purpose purpose();

  /** Whether a batch depends on those before it. */
  boolean isSequential();

  static Rewriting redacting(Redactor redactor, @Nullable Mapping mapping) {
    return new Redacting(redactor, mapping);
  }

  static Rewriting restoring(Mapping mapping) {
    return new Restoring(mapping);
  }
}
