package org.nestner.corpus;

import static java.util.Objects.requireNonNull;

import org.nestner.corpus.internal.rules.StoredRule;
import org.nestner.io.internal.Printable;

/** A phrase or a regular expression, and the label of what it finds. Immutable. */
public final class Rule {
  private final StoredRule stored;

  private Rule(StoredRule stored) {
    this.stored = stored;
  }

  /** Finds these whole words, however they are spaced or typeset. */
  public static Rule phrase(String label, String phrase) {
    return new Rule(
        new StoredRule(
            requireNonNull(label, "label"), requireNonNull(phrase, "phrase"), false, false, null));
  }

  /** Finds a regular expression in RE2's syntax, even within a word. */
  public static Rule regex(String label, String regex) {
    return new Rule(
        new StoredRule(
            requireNonNull(label, "label"), requireNonNull(regex, "regex"), true, false, null));
  }

  /** A copy that tells no capitals from small letters. */
  public Rule ignoreCase() {
    return new Rule(
        new StoredRule(stored.label(), stored.pattern(), stored.isRegex(), true, stored.id()));
  }

  /** A copy whose mentions have this as their {@link org.nestner.Mention#rule}. */
  public Rule id(String id) {
    return new Rule(
        new StoredRule(
            stored.label(),
            stored.pattern(),
            stored.isRegex(),
            stored.ignoreCase(),
            requireNonNull(id, "id")));
  }

  @Override
  public String toString() {
    return stored.label() + " " + Printable.quote(stored.pattern());
  }

  StoredRule stored() {
    return stored;
  }
}
