package org.nestner.corpus;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nestner.io.internal.Printable;

/** A phrase or a regular expression, and the label of what it finds. Immutable. */
public final class Rule {
  private final String label;
  private final String pattern;
  private final boolean isRegex;
  private final boolean ignoresCase;
  private final String name;
  private final @Nullable String group;

  private Rule(
      String label,
      String pattern,
      boolean isRegex,
      boolean ignoresCase,
      String name,
      @Nullable String group) {
    this.label = requireNonNull(label, "label");
    this.pattern = requireNonNull(pattern, "pattern");
    this.isRegex = isRegex;
    this.ignoresCase = ignoresCase;
    this.name = requireNonNull(name, "id");
    this.group = group;
  }

  /** Finds these whole words, however they are spaced or typeset. */
  public static Rule phrase(String label, String phrase) {
    return new Rule(label, phrase, false, false, phrase, null);
  }

  /** Finds a regular expression in RE2's syntax, even within a word. */
  public static Rule regex(String label, String regex) {
    return new Rule(label, regex, true, false, regex, null);
  }

  /** A copy that tells no capitals from small letters. */
  public Rule ignoreCase() {
    return new Rule(label, pattern, isRegex, true, name, group);
  }

  /** A copy whose mentions have this as their {@link org.nestner.Mention#rule}. */
  public Rule id(String id) {
    return new Rule(label, pattern, isRegex, ignoresCase, id, group);
  }

  /** A copy that marks only this capture group of its regex, counted from 1. */
  public Rule group(int number) {
    return group(Integer.toString(number));
  }

  /** A copy that marks only the capture group with this name, or this number. */
  public Rule group(String nameOrNumber) {
    return new Rule(label, pattern, isRegex, ignoresCase, name, requireNonNull(nameOrNumber));
  }

  /** The group that it marks, or empty for the whole match. */
  public Optional<String> group() {
    return Optional.ofNullable(group);
  }

  /** The label of its mentions. */
  public String label() {
    return label;
  }

  /** The phrase or the regex. */
  public String pattern() {
    return pattern;
  }

  /** Whether its pattern is a regex. */
  public boolean isRegex() {
    return isRegex;
  }

  /** Whether it tells no capitals from small letters. */
  public boolean ignoresCase() {
    return ignoresCase;
  }

  /** Its id, or else its pattern. */
  public String name() {
    return name;
  }

  @Override
  public String toString() {
    return label + " " + Printable.quote(pattern);
  }
}
