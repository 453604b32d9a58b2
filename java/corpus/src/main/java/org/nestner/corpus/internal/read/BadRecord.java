package org.nestner.corpus.internal.read;

import java.util.List;
import java.util.Optional;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.InputException;
import org.nestner.internal.Limits;

/** A record that cannot be read. Its parser has moved past it, so reading can go on. */
public final class BadRecord extends InputException {
  private static final long serialVersionUID = 1L;

  public BadRecord(String origin, String problem) {
    super(origin, problem);
  }

  public static void requireWithinLimit(String origin, long length) {
    Optional<String> problem = Limits.problem(length);
    if (problem.isPresent()) {
      throw new BadRecord(origin, problem.get());
    }
  }

  /** The document with these annotations, unless it is past a limit. */
  static Document annotated(Document document, List<Annotation> annotations) {
    requireWithinLimit(
        document.origin(),
        document.tokens().map(Limits::length).orElseGet(() -> (long) document.text().length()));
    try {
      return document.withAnnotations(annotations);
    } catch (IllegalArgumentException e) {
      throw new BadRecord(
          document.origin(),
          String.valueOf(e.getMessage()).substring(document.origin().length() + 2));
    }
  }
}
