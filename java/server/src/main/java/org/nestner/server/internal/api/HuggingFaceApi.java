package org.nestner.server.internal.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.List;
import java.util.Set;
import org.nestner.Mention;
import org.nestner.OffsetUnit;
import org.nestner.Options;
import org.nestner.Recognizer;
import org.nestner.server.internal.http.Json;
import org.nestner.server.internal.http.Members;

/** Hugging Face's token classification. Its groups are flat, so it gets the outermost mentions. */
public final class HuggingFaceApi {
  private static final Options OPTIONS = Options.defaults().offsets(OffsetUnit.CODE_POINTS);

  /** These differ only in how the pieces of a word vote, and our mentions are whole words. */
  private static final Set<String> GROUPING = Set.of("simple", "first", "average", "max");

  private final Recognizer recognizer;

  public HuggingFaceApi(Recognizer recognizer) {
    this.recognizer = recognizer;
  }

  public JsonNode classify(Members body) {
    body.only("inputs", "parameters", "options");
    // The model is always loaded, and no reply is cached.
    body.object("options").only("wait_for_model", "use_cache");
    Members parameters = body.object("parameters").only("aggregation_strategy", "ignore_labels");
    if (!GROUPING.contains(parameters.string("aggregation_strategy").orElse("simple"))) {
      throw parameters.mustBe(
          "aggregation_strategy", "simple, first, average or max, since single tokens get no tag");
    }
    Set<String> ignored = Set.copyOf(parameters.strings("ignore_labels").orElse(List.of("O")));
    if (!ignored.contains("O")) {
      throw parameters.mustBe(
          "ignore_labels", "a list that includes \"O\", since words outside mentions get no score");
    }
    ArrayNode results =
        Json.array(
            recognizer.recognizeAll(body.texts("inputs"), OPTIONS),
            mentions -> groups(mentions, ignored));
    return body.get("inputs").isArray() ? results : results.path(0);
  }

  private static ArrayNode groups(List<Mention> mentions, Set<String> ignored) {
    ArrayNode groups = Json.array();
    int end = 0;
    for (Mention mention : mentions) {
      if (mention.start() >= end && !ignored.contains(mention.label())) {
        end = mention.end();
        groups
            .addObject()
            .put("entity_group", mention.label())
            .put("score", Json.score(mention.score()))
            .put("word", mention.text())
            .put("start", mention.start())
            .put("end", end);
      }
    }
    return groups;
  }
}
