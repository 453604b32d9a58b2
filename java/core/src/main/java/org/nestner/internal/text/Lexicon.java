package org.nestner.internal.text;

/** The words that a model has an entry for. */
public interface Lexicon {
  Lexicon EMPTY = word -> false;

  boolean knows(String word);
}
