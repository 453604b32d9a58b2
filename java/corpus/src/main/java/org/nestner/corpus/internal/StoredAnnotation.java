package org.nestner.corpus.internal;

import java.util.Comparator;
import org.nestner.Mention;

/** A labelled range of a document, end exclusive, in UTF-16 units of its text or in its tokens. */
public record StoredAnnotation(int start, int end, String label) {
  /** By start, then longest first. */
  public static final Comparator<StoredAnnotation> OUTER_FIRST =
      Comparator.comparingInt(StoredAnnotation::start)
          .thenComparingInt(annotation -> -annotation.end);

  /** Equal labels must compare equal, however their accents were saved. */
  public static StoredAnnotation read(int start, int end, String label) {
    return new StoredAnnotation(start, end, Accents.composed(label));
  }

  public static StoredAnnotation of(Mention mention) {
    return new StoredAnnotation(mention.start(), mention.end(), mention.label());
  }

  public int length() {
    return end - start;
  }

  /** The same label on another range. */
  public StoredAnnotation at(int newStart, int newEnd) {
    return new StoredAnnotation(newStart, newEnd, label);
  }

  public boolean strictlyCovers(StoredAnnotation other) {
    return start <= other.start && other.end <= end && length() > other.length();
  }
}
