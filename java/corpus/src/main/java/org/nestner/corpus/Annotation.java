package org.nestner.corpus;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.corpus.internal.Accents;

/**
 * A labelled range of a {@link Document}. In a text the offsets suit {@link String#substring(int,
 * int)}, and in a tokenised sentence they count tokens. Two annotations are equal if their ranges
 * and labels are, whoever found them.
 *
 * @param end exclusive
 * @param score null unless a model or a rule found it
 * @param pass the pass of the model that found it, if one did
 * @param rule the name of the rule that found it, if one did
 * @param source the name of the model or the rules that found it, if any did
 * @param entity the number that the mentions of one name in its document share, if it has one
 * @param alternatives the runner-up labels, best first
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
@JsonIgnoreProperties(ignoreUnknown = true)
public record Annotation(
    int start,
    int end,
    String label,
    @Nullable Float score,
    @Nullable Integer pass,
    @Nullable String rule,
    @Nullable String source,
    @Nullable Integer entity,
    List<Mention.Alternative> alternatives) {
  /** By start, then longest first. */
  public static final Comparator<Annotation> OUTER_FIRST =
      Comparator.comparingInt(Annotation::start).thenComparingInt(each -> -each.end);

  /** Refuses a range that starts below 0 or ends before its start. */
  public Annotation {
    // Equal labels must compare equal, however their accents were saved.
    label = Accents.composed(requireNonNull(label, "label"));
    // Jackson gives null for a list that was left out.
    alternatives = List.copyOf(requireNonNullElse(alternatives, List.of()));
    if (start < 0 || end < start) {
      throw new IllegalArgumentException("An annotation cannot run from " + start + " to " + end);
    }
  }

  /** One without a score. */
  public Annotation(int start, int end, String label) {
    this(start, end, label, null, null, null, null, null, List.of());
  }

  static Annotation of(Mention mention) {
    return new Annotation(
        mention.start(),
        mention.end(),
        mention.label(),
        mention.score(),
        mention.pass() == 0 ? null : mention.pass(),
        mention.rule().orElse(null),
        mention.source(),
        mention.entity() == 0 ? null : mention.entity(),
        mention.alternatives());
  }

  /** The distance from its start to its end. */
  public int length() {
    return end - start;
  }

  /** A copy on another range. */
  public Annotation at(int newStart, int newEnd) {
    return new Annotation(newStart, newEnd, label, score, pass, rule, source, entity, alternatives);
  }

  /** Whether the other lies within this one and is shorter. */
  public boolean strictlyCovers(Annotation other) {
    return start <= other.start && other.end <= end && length() > other.length();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Annotation that
        && start == that.start
        && end == that.end
        && label.equals(that.label);
  }

  @Override
  public int hashCode() {
    return (31 * start + end) * 31 + label.hashCode();
  }
}
