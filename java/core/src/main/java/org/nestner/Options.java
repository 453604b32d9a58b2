package org.nestner;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Settings for one call. Immutable: each method returns a changed copy.
 *
 * <pre>{@code
 * ner.recognize(text, Options.defaults().policy(Policy.UNION).minScore(0.5));
 * }</pre>
 */
public final class Options {
  private static final Options DEFAULTS = new Options();

  // Never changed once a copy has been handed out.
  private static final class Values {
    Optional<Policy> policy = Optional.empty();
    OptionalInt maxPasses = OptionalInt.empty();
    double minScore;
    SentenceSplitting sentences = SentenceSplitting.AUTO;
    boolean verbatim;
    List<String> labels = List.of();
    int alternatives;
    OffsetUnit offsets = OffsetUnit.UTF_16;
  }

  private final Values values = new Values();

  private Options() {}

  private Options(Options original, Consumer<Values> change) {
    values.policy = original.policy();
    values.maxPasses = original.maxPasses();
    values.minScore = original.minScore();
    values.sentences = original.sentences();
    values.verbatim = original.verbatim();
    values.labels = original.labels();
    values.alternatives = original.alternatives();
    values.offsets = original.offsets();
    change.accept(values);
  }

  /** The model's own policy, passes until nothing is new, every score, and automatic sentences. */
  public static Options defaults() {
    return DEFAULTS;
  }

  /** Chooses which of a model's candidates are kept. Every model takes {@link Policy#UNION}. */
  public Options policy(Policy policy) {
    requireNonNull(policy, "policy");
    return new Options(this, copy -> copy.policy = Optional.of(policy));
  }

  /** The policy asked for, or empty for the model's own. */
  public Optional<Policy> policy() {
    return values.policy;
  }

  /** Stops each tagger after this many passes, at least 1. With 1, nothing iterates. */
  public Options maxPasses(int maxPasses) {
    if (maxPasses < 1) {
      throw new IllegalArgumentException("maxPasses must be at least 1, but is " + maxPasses);
    }
    return new Options(this, copy -> copy.maxPasses = OptionalInt.of(maxPasses));
  }

  /** The limit asked for, or empty for none. */
  public OptionalInt maxPasses() {
    return values.maxPasses;
  }

  /** Drops mentions that score below this, from 0 to 1. Parents are found among the rest. */
  public Options minScore(double minScore) {
    if (!(minScore >= 0 && minScore <= 1)) {
      throw new IllegalArgumentException("minScore must be from 0 to 1, but is " + minScore);
    }
    return new Options(this, copy -> copy.minScore = minScore);
  }

  /** The lowest score that is kept. */
  public double minScore() {
    return values.minScore;
  }

  /** Chooses how a text is cut into sentences. A list of words is always one sentence. */
  public Options sentences(SentenceSplitting sentences) {
    requireNonNull(sentences, "sentences");
    return new Options(this, copy -> copy.sentences = sentences);
  }

  /** How a text is cut into sentences. */
  public SentenceSplitting sentences() {
    return values.sentences;
  }

  /**
   * Hands a text to the model exactly as it is written. An imported model then splits it as its
   * source library does. By default, typography is folded, wrapped lines and broken words are
   * joined, and every model reads one sentence at a time.
   */
  public Options verbatim(boolean verbatim) {
    return new Options(this, copy -> copy.verbatim = verbatim);
  }

  /** Whether a text reaches the model exactly as it is written. */
  public boolean verbatim() {
    return values.verbatim;
  }

  /**
   * Keeps only the mentions with these labels, in any letter case. Parents are found among them. A
   * call refuses a label that nothing in its recognizer can give. A model that {@linkplain
   * Recognizer#takesAnyLabel takes any label} looks for these.
   */
  public Options labels(Collection<String> labels) {
    List<String> given = labels.stream().map(String::strip).distinct().toList();
    if (given.isEmpty()) {
      throw new IllegalArgumentException("labels must name at least one label");
    }
    return new Options(this, copy -> copy.labels = given);
  }

  /** The labels asked for, or none for all. */
  public List<String> labels() {
    return values.labels;
  }

  /** Gives each of a model's mentions up to this many {@linkplain Mention#alternatives others}. */
  public Options alternatives(int alternatives) {
    if (alternatives < 0) {
      throw new IllegalArgumentException("alternatives must be at least 0, but is " + alternatives);
    }
    return new Options(this, copy -> copy.alternatives = alternatives);
  }

  /** The most runner-up labels that a mention has. */
  public int alternatives() {
    return values.alternatives;
  }

  /** Chooses what offsets into a text count. Those into a list of words always count words. */
  public Options offsets(OffsetUnit offsets) {
    requireNonNull(offsets, "offsets");
    return new Options(this, copy -> copy.offsets = offsets);
  }

  /** What offsets into a text count. */
  public OffsetUnit offsets() {
    return values.offsets;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Options that && all().equals(that.all()));
  }

  @Override
  public int hashCode() {
    return all().hashCode();
  }

  @Override
  public String toString() {
    return "Options[policy=%s, maxPasses=%s, minScore=%s, sentences=%s, verbatim=%s, labels=%s, alternatives=%s, offsets=%s]"
        .formatted(all().toArray());
  }

  private List<Object> all() {
    return List.of(
        policy(),
        maxPasses(),
        minScore(),
        sentences(),
        verbatim(),
        labels(),
        alternatives(),
        offsets());
  }
}
