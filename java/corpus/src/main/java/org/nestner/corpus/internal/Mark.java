package org.nestner.corpus.internal;

import org.jspecify.annotations.Nullable;

/** An annotation, with the score and the pass that a model gave it, or the rule that found it. */
public record Mark(
    StoredAnnotation annotation,
    @Nullable Float score,
    @Nullable Integer pass,
    @Nullable String rule) {
  public static Mark of(StoredAnnotation annotation) {
    return new Mark(annotation, null, null, null);
  }

  public Mark movedTo(StoredAnnotation moved) {
    return new Mark(moved, score, pass, rule);
  }
}
