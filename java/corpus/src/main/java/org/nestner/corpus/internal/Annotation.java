package org.nestner.corpus.internal;

import java.util.Comparator;
import org.nestner.Mention;

/** A labelled range of a document, end exclusive, in UTF-16 units of its text or in its tokens. */
public record Annotation(int start, int end, String label) {
  /** By start, then longest first. */
  public static final Comparator<Annotation> OUTER_FIRST =
      Comparator.comparingInt(Annotation::start).thenComparingInt(annotation -> -annotation.end);

  public static Annotation of(Mention mention) {
    return new Annotation(mention.start(), mention.end(), mention.label());
  }

  public boolean strictlyCovers(Annotation other) {
    return start <= other.start && other.end <= end && end - start > other.end - other.start;
  }
}
