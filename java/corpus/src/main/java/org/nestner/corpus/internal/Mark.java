package org.nestner.corpus.internal;

import org.jspecify.annotations.Nullable;

/** An annotation, with the score and the pass that a model gave it, if any did. */
public record Mark(StoredAnnotation annotation, @Nullable Float score, @Nullable Integer pass) {
  public static Mark of(StoredAnnotation annotation) {
    return new Mark(annotation, null, null);
  }

  public Mark movedTo(StoredAnnotation moved) {
    return new Mark(moved, score, pass);
  }
}
