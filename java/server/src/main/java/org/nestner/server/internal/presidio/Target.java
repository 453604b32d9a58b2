package org.nestner.server.internal.presidio;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import org.nestner.server.internal.http.Members;
import org.nestner.server.internal.http.Refusal;

/** A span that the client wants changed, at code-point offsets. */
record Target(int start, int end, String type, @Nullable Double score) {
  static final Comparator<Target> IN_ORDER =
      Comparator.comparingInt(Target::start).thenComparingInt(Target::end);

  /** Its other members, such as an explanation, are data that came along, and not options. */
  static Target read(Members json, int textLength) {
    int start = json.integer("start").orElseThrow(() -> json.missing("start"));
    int end = json.integer("end").orElseThrow(() -> json.missing("end"));
    if (start < 0 || start > end || end > textLength) {
      throw Refusal.invalid(
          "Invalid analyzer result, start: %d and end: %d, while text length is only %d."
              .formatted(start, end, textLength));
    }
    String type =
        json.string("entity_type")
            .filter(name -> !name.isEmpty())
            .orElseThrow(() -> json.missing("entity_type"));
    return new Target(start, end, type, json.score("score").orElse(null));
  }

  double scoreOrZero() {
    return score == null ? 0 : score;
  }
}
