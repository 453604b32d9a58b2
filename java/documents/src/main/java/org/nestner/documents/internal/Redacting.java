package org.nestner.documents.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.documents.internal.format.Context;
import org.nestner.documents.internal.format.Edit;
import org.nestner.documents.internal.format.Value;
import org.nestner.redact.Field;
import org.nestner.redact.Mapping;
import org.nestner.redact.Redaction;
import org.nestner.redact.Redactor;
import org.nestner.redact.Replacement;

/** Hides the personal data in records. */
record Redacting(Redactor redactor, @Nullable Mapping mapping) implements Rewriting {
  @Override
  public Result rewrite(List<List<Value>> records) {
    List<List<Field>> fields =
        records.stream()
            .map(values -> read(values).map(each -> new Field(each.name(), each.text())).toList())
            .toList();
    List<List<Redaction>> redactions =
        mapping == null ? redactor.redactRecords(fields) : redactor.redactRecords(fields, mapping);
    Result result = new Result();
    for (int i = 0; i < records.size(); i++) {
      add(records.get(i), redactions.get(i).iterator(), result);
    }
    return result;
  }

  @Override
  public Context.Purpose purpose() {
    return Context.Purpose.REDACTING;
  }

  @Override
  public boolean isSequential() {
    return mapping != null;
  }

  private static Stream<Value> read(List<Value> values) {
    return values.stream().filter(value -> !value.isIdentifier());
  }

  /** An identifier is hidden only if it is hidden as a value too, like a login that is a key. */
  private static void add(List<Value> values, Iterator<Redaction> redactions, Result result) {
    Map<String, String> hidden = new HashMap<>();
    for (Value value : read(values).toList()) {
      Redaction redaction = redactions.next();
      List<Edit> edits = new ArrayList<>();
      for (Replacement each : redaction.replacements()) {
        edits.add(new Edit(each.span().start(), each.span().end(), each.text()));
        hidden.putIfAbsent(each.span().in(value.text()), each.text());
      }
      result.edits().put(value, edits);
      result.redactions().put(value, redaction);
    }
    for (Value value : values) {
      String replacement = value.isIdentifier() ? hidden.get(value.text()) : null;
      if (replacement != null) {
        result.edits().put(value, List.of(new Edit(0, value.text().length(), replacement)));
      }
    }
  }
}
