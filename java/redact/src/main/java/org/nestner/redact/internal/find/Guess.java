package org.nestner.redact.internal.find;

import java.util.ArrayList;
import java.util.List;
import org.nestner.Mention;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.Labels;

/**
 * What a model says of one span.
 *
 * @param readings the span with its best label, and then with each likely runner-up
 * @param probability that it is personal data of any kind
 */
record Guess(List<Span> readings, float probability) {
  /** {@code span} is the mention at the offsets of its field. */
  static Guess of(Span span, Mention mention) {
    List<Span> readings = new ArrayList<>(List.of(span));
    float probability = span.score();
    for (Mention.Alternative other : mention.alternatives()) {
      if (!Labels.NOT_PERSONAL.contains(other.label())) {
        probability += other.probability();
        if (other.probability() >= OperatingPoint.RUNNER_UP) {
          readings.add(new Span(span.start(), span.end(), other.label(), other.probability()));
        }
      }
    }
    return new Guess(readings, Math.min(1, probability));
  }

  Span span() {
    return readings.get(0);
  }
}
