package org.nestner.corpus.internal;

import java.util.Comparator;
import org.nestner.Mention;

/** A labelled range of a document, end exclusive, in UTF-16 units of its text or in its tokens. */
public record Annotation(int start, int end, String label) {
  /** By start, then longest first. */
  public static final Comparator<Annotation> OUTER_FIRST =
      Comparator.comparingInt(Annotation::start).thenComparingInt(annotation -> -annotation.end);

  /** Equal labels must compare equal, however their accents were saved. */
  public static Annotation read(int start, int end, String label) {
    return new Annotation(start, end, Accents.composed(label));
  }

  public static Annotation of(Mention mention) {
    return new Annotation(mention.start(), mention.end(), mention.label());
  }

  public int length() {
    return end - start;
  }

  /** The same label on another range. */
  public Annotation at(int newStart, int newEnd) {
    return new Annotation(newStart, newEnd, label);
  }

  public boolean strictlyCovers(Annotation other) {
    return start <= other.start && other.end <= end && length() > other.length();
  }
}
