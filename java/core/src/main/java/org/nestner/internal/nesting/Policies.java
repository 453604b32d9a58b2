package org.nestner.internal.nesting;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.nestner.Policy;
import org.nestner.internal.Names;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;

/**
 * The six selection policies of a two-tagger model, with the numbers fitted for them.
 *
 * @param preferred the policy used when a call names none
 */
public record Policies(
    Policy preferred, double outsideInThreshold, double insideOutThreshold, LinearSelector linear) {

  /** The highest threshold, by which a fitted policy accepts nothing from a tagger. */
  public static final double NEVER = 1.01;

  public static Policies read(JsonObject json, int labels) {
    JsonObject probability = json.object("probability");
    JsonObject linear = json.object("linear");
    return new Policies(
        json.choice("default", Policy.class),
        probability.number("outsideIn", 0, NEVER),
        probability.number("insideOut", 0, NEVER),
        new LinearSelector(
            labels,
            linear.numbers("weights", LinearSelector.featureCount(labels)),
            linear.number("threshold", 0, NEVER)));
  }

  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("default", Names.of(preferred));
    json.putObject("probability")
        .put("outsideIn", outsideInThreshold)
        .put("insideOut", insideOutThreshold);
    ArrayNode weights =
        json.putObject("linear").put("threshold", linear.threshold()).putArray("weights");
    Arrays.stream(linear.weights()).forEach(weights::add);
    return json;
  }

  public boolean accepts(Policy policy, Candidate candidate) {
    return switch (policy) {
      case OUTSIDE_IN -> candidate.outsideIn() != null;
      case INSIDE_OUT -> candidate.insideOut() != null;
      case INTERSECTION -> candidate.outsideIn() != null && candidate.insideOut() != null;
      case UNION -> true;
      case PROBABILITY ->
          reaches(candidate.outsideIn(), outsideInThreshold)
              || reaches(candidate.insideOut(), insideOutThreshold);
      case LINEAR -> linear.probability(candidate) >= linear.threshold();
    };
  }

  private static boolean reaches(Candidate.@Nullable View view, double threshold) {
    return view != null && view.confidence() >= threshold;
  }
}
