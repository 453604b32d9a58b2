package org.nestner.server.internal.presidio;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.nestner.redact.Span;
import org.nestner.server.internal.http.Json;

/** One result of the analyzer, at UTF-16 offsets, with what its explanation needs. */
record Detection(
    int start, int end, String type, double score, Cause cause, String supportiveWord) {
  static final String BUILT_IN = "NestnerRecognizer";

  /** What found it, and the score that it had before any context word raised it. */
  record Cause(
      String recognizer,
      @Nullable String patternName,
      @Nullable String pattern,
      @Nullable Integer regexFlags,
      double score) {}

  static Detection of(Span span) {
    double score = Json.score(span.score());
    Cause cause = new Cause(BUILT_IN, null, null, null, score);
    return new Detection(span.start(), span.end(), EntityTypes.of(span.label()), score, cause, "");
  }

  ObjectNode toJson(IntUnaryOperator offset, boolean explains) {
    return Json.object()
        .put("entity_type", type)
        .put("start", offset.applyAsInt(start))
        .put("end", offset.applyAsInt(end))
        .put("score", score)
        .set("analysis_explanation", explains ? explanation() : null);
  }

  private ObjectNode explanation() {
    return Json.object()
        .put("recognizer", cause.recognizer)
        .put("pattern_name", cause.patternName)
        .put("pattern", cause.pattern)
        .put("regex_flags", cause.regexFlags)
        .put("original_score", cause.score)
        .put("score", score)
        .put("score_context_improvement", score - cause.score)
        .put("supportive_context_word", supportiveWord)
        .putNull("textual_explanation")
        .putNull("validation_result");
  }
}
