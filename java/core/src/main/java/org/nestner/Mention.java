package org.nestner;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A labelled span of the input. A plain Jackson {@code ObjectMapper} writes and reads it.
 * Components may be added, so get mentions from a {@link Recognizer} rather than construct them.
 *
 * @param start its first UTF-16 unit, unless {@link Options#offsets} names another unit, or its
 *     first word if the input was a list of words
 * @param end the position just after it, in the same unit
 * @param label one of {@link Recognizer#labels}
 * @param text the part of the input that it covers
 * @param score the confidence, from 0 to 1
 * @param pass the pass of a model that first found it, counted from 1, or 0 if none did
 * @param source the name of the model or the {@link Source} that found it
 * @param rule the id, or else the pattern, of the rule that found it
 * @param entity a number from 1 that the mentions of one name in one input share
 * @param alternatives the runner-up labels, best first, if {@link Options#alternatives} asked
 * @param parent the shortest earlier mention of the same result that contains this one
 */
public record Mention(
    int start,
    int end,
    String label,
    String text,
    float score,
    int pass,
    String source,
    Optional<String> rule,
    int entity,
    List<Alternative> alternatives,
    Optional<Mention> parent) {

  /** A label that a mention might have had, with its probability. */
  public record Alternative(String label, float probability) {}

  /** Jackson needs a module for {@link Optional}, so this stands in for a mention. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  record Json(
      int start,
      int end,
      String label,
      String text,
      float score,
      int pass,
      String source,
      @Nullable String rule,
      int entity,
      @Nullable List<Alternative> alternatives,
      @Nullable Mention parent) {}

  /** Copies the alternatives. */
  public Mention {
    alternatives = List.copyOf(alternatives);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Mention fromJson(Json json) {
    return new Mention(
        json.start,
        json.end,
        json.label,
        json.text,
        json.score,
        json.pass,
        json.source,
        Optional.ofNullable(json.rule),
        json.entity,
        requireNonNullElse(json.alternatives, List.of()),
        Optional.ofNullable(json.parent));
  }

  @JsonValue
  Json toJson() {
    return new Json(
        start,
        end,
        label,
        text,
        score,
        pass,
        source,
        rule.orElse(null),
        entity,
        alternatives.isEmpty() ? null : alternatives,
        parent.orElse(null));
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%s [%d, %d) \"%s\" %.2f", label, start, end, text, score);
  }
}
