package org.nestner;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Settings for one call. Immutable: each method returns a changed copy.
 *
 * <pre>{@code
 * ner.recognize(text, Options.defaults().policy(Policy.UNION).minScore(0.5));
 * }</pre>
 */
public final class Options {
  private static final Options DEFAULTS =
      new Options(Optional.empty(), OptionalInt.empty(), 0, SentenceSplitting.AUTO, false);

  private final Optional<Policy> policy;
  private final OptionalInt maxPasses;
  private final double minScore;
  private final SentenceSplitting sentences;
  private final boolean verbatim;

  private Options(
      Optional<Policy> policy,
      OptionalInt maxPasses,
      double minScore,
      SentenceSplitting sentences,
      boolean verbatim) {
    this.policy = policy;
    this.maxPasses = maxPasses;
    this.minScore = minScore;
    this.sentences = sentences;
    this.verbatim = verbatim;
  }

  /** The model's own policy, passes until nothing is new, every score, and automatic sentences. */
  public static Options defaults() {
    return DEFAULTS;
  }

  /** Chooses how the two taggers' mentions are combined. */
  public Options policy(Policy policy) {
    return new Options(
        Optional.of(requireNonNull(policy, "policy")), maxPasses, minScore, sentences, verbatim);
  }

  /** The policy asked for, or empty for the model's own. */
  public Optional<Policy> policy() {
    return policy;
  }

  /** Stops each tagger after this many passes, at least 1. With 1, nothing iterates. */
  public Options maxPasses(int maxPasses) {
    if (maxPasses < 1) {
      throw new IllegalArgumentException("maxPasses must be at least 1, but is " + maxPasses);
    }
    return new Options(policy, OptionalInt.of(maxPasses), minScore, sentences, verbatim);
  }

  /** The limit asked for, or empty for none. */
  public OptionalInt maxPasses() {
    return maxPasses;
  }

  /** Drops mentions that score below this, from 0 to 1. Parents are found among the rest. */
  public Options minScore(double minScore) {
    if (!(minScore >= 0 && minScore <= 1)) {
      throw new IllegalArgumentException("minScore must be from 0 to 1, but is " + minScore);
    }
    return new Options(policy, maxPasses, minScore, sentences, verbatim);
  }

  /** The lowest score that is kept. */
  public double minScore() {
    return minScore;
  }

  /** Chooses how a text is cut into sentences. A list of words is always one sentence. */
  public Options sentences(SentenceSplitting sentences) {
    return new Options(
        policy, maxPasses, minScore, requireNonNull(sentences, "sentences"), verbatim);
  }

  /** How a text is cut into sentences. */
  public SentenceSplitting sentences() {
    return sentences;
  }

  /**
   * Hands a text to the model exactly as it is written. An imported model then splits it as its
   * source library does. By default, typography is folded, wrapped lines and broken words are
   * joined, and every model reads one sentence at a time.
   */
  public Options verbatim(boolean verbatim) {
    return new Options(policy, maxPasses, minScore, sentences, verbatim);
  }

  /** Whether a text reaches the model exactly as it is written. */
  public boolean verbatim() {
    return verbatim;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Options that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "Options[policy=%s, maxPasses=%s, minScore=%s, sentences=%s, verbatim=%s]"
        .formatted(policy, maxPasses, minScore, sentences, verbatim);
  }

  private List<Object> values() {
    return List.of(policy, maxPasses, minScore, sentences, verbatim);
  }
}
