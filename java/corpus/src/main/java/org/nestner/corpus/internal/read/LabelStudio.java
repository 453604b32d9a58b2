package org.nestner.corpus.internal.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.json.JsonObject;

/** The tasks of Label Studio's JSON export, and of its short form, JSON-MIN. */
final class LabelStudio {
  static final String UNANNOTATED = "Label Studio tasks that nobody has annotated, left out";

  /** What the short form adds to a task's own data. */
  private static final Set<String> BOOKKEEPING =
      Set.of("id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time");

  private LabelStudio() {}

  static boolean isTask(JsonObject json) {
    return json.has("data") && json.raw("data").isObject();
  }

  static boolean isShortTask(JsonObject json) {
    return json.keys().contains("annotation_id")
        || json.keys().stream().anyMatch(key -> holdsRegions(json, key));
  }

  static boolean isUnannotatedShortTask(JsonObject json) {
    return json.keys().contains("annotation_id")
        && (!json.has("annotation_id") || json.raw("annotation_id").asText().isEmpty());
  }

  /** Whether a member is a list of labelled regions, under whatever name the project chose. */
  static boolean holdsRegions(JsonObject json, String key) {
    JsonNode first = json.has(key) ? json.raw(key).path(0) : MissingNode.getInstance();
    return first.has("start")
        && (first.has("labels") || first.has("hypertextlabels") || first.has("paragraphlabels"));
  }

  /** A project names its text as it likes, so this is the only member that can be it. */
  static Optional<String> textKey(JsonObject data) {
    List<String> texts =
        data.keys().stream()
            .filter(key -> !BOOKKEEPING.contains(key) && data.has(key) && data.raw(key).isTextual())
            .toList();
    return texts.size() == 1 ? Optional.of(texts.get(0)) : Optional.empty();
  }

  /** The mentions of a task in the full form, or null if it is to be left out. */
  static @Nullable List<Claim> mentions(JsonRecord task, String text, Context context) {
    JsonObject json = task.members();
    // An export lists annotations even if there are none. Without that, it is a file to import.
    String key =
        context.options().mentionsField() != null
            ? context.options().mentionsField()
            : Stream.of("annotations", "completions")
                .filter(json::has)
                .findFirst()
                .orElse("predictions");
    List<JsonObject> answers =
        (json.has(key) ? json.objects(key) : List.<JsonObject>of())
            .stream()
                .filter(answer -> !isSet(answer, "was_cancelled") && !isSet(answer, "skipped"))
                .toList();
    if (answers.isEmpty()) {
      context.warn(UNANNOTATED, task.origin());
      return null;
    }
    if (answers.size() > 1) {
      context.warn(
          "Label Studio tasks with several answers, read by the ground truth or else the"
              + " latest",
          task.origin());
    }
    Comparator<JsonObject> rank =
        Comparator.<JsonObject, Boolean>comparing(answer -> isSet(answer, "ground_truth"))
            .thenComparing(
                answer -> answer.has("updated_at") ? answer.raw("updated_at").asText() : "");
    JsonObject answer =
        answers.stream().reduce((a, b) -> rank.compare(a, b) > 0 ? a : b).orElseThrow();
    List<Claim> stated = new ArrayList<>();
    for (JsonObject result : answer.objects("result")) {
      // The other results are relations, choices and notes.
      if (result.has("type") && result.string("type").endsWith("labels")) {
        stated.addAll(region(result.object("value"), text, task.origin(), context));
      }
    }
    return stated;
  }

  /** One mention for each label of a region. */
  static List<Claim> region(JsonObject region, String text, String origin, Context context) {
    if (region.has("startOffset") || !region.has("start")) {
      throw new BadRecord(
          origin,
          "its labels are not on a plain <Text>, so their offsets do not count the characters of"
              + " one");
    }
    List<String> labels = region.has("labels") ? region.strings("labels") : List.of();
    if (labels.isEmpty()) {
      context.warn("Label Studio regions without a label, left out", origin);
    }
    String quote = region.has("text") ? region.string("text") : null;
    // Label Studio spells out the line breaks of a quote.
    String plain = quote == null || text.contains("\\n") ? quote : quote.replace("\\n", "\n");
    String name = "the region at " + region.raw("start").asText();
    return labels.stream()
        .filter(label -> !label.isBlank())
        .map(label -> JsonMentions.claim(region, label, plain, name, origin))
        .toList();
  }

  private static boolean isSet(JsonObject json, String key) {
    return json.has(key) && json.raw(key).asBoolean();
  }
}
