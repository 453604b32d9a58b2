package org.nestner.corpus.internal.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.json.JsonObject;

/** The tasks of Label Studio's JSON export, and of its short form, JSON-MIN. */
final class LabelStudio {
  static final String UNANNOTATED = "Label Studio tasks that nobody has annotated, left out";

  static final String SEVERAL_ANSWERS =
      "Label Studio tasks with several answers, read by the ground truth or else the latest";

  /** What the short form adds to a task's own data. */
  private static final Set<String> BOOKKEEPING =
      Set.of(
          "id",
          "annotator",
          "annotation_id",
          "created_at",
          "updated_at",
          "lead_time",
          "agreement",
          "ground_truth",
          "was_cancelled");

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
        && (!json.has("annotation_id")
            || isSet(json, "was_cancelled")
            || json.raw("annotation_id").asText().isEmpty());
  }

  /** Whether a member is a list of labelled regions, under whatever name the project chose. */
  static boolean holdsRegions(JsonObject json, String key) {
    JsonNode first = json.has(key) ? json.raw(key).path(0) : MissingNode.getInstance();
    return first.has("start")
        && (first.has("labels")
            || first.has("taxonomy")
            || first.has("hypertextlabels")
            || first.has("paragraphlabels"));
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
      context.warn(SEVERAL_ANSWERS, task.origin());
    }
    Comparator<JsonObject> rank =
        Comparator.<JsonObject, Boolean>comparing(answer -> isSet(answer, "ground_truth"))
            .thenComparing(
                answer -> answer.has("updated_at") ? answer.raw("updated_at").asText() : "");
    JsonObject answer =
        answers.stream().reduce((a, b) -> rank.compare(a, b) > 0 ? a : b).orElseThrow();
    List<JsonObject> regions = new ArrayList<>();
    for (JsonObject result : answer.objects("result")) {
      boolean isLabels = result.has("type") && result.string("type").endsWith("labels");
      // The other results are relations, and choices and notes about the whole task.
      if (isLabels || (result.has("value") && result.raw("value").has("start"))) {
        regions.add(result.object("value"));
      }
    }
    return claims(regions, text, task.origin(), context);
  }

  /**
   * One mention for each label of each region. Where a range has no labels, each path of its
   * taxonomy is one, as in Person/Scientist. Otherwise that only describes the mention.
   */
  static List<Claim> claims(List<JsonObject> regions, String text, String origin, Context context) {
    // Label Studio spells out the line breaks of a quote.
    String lineBreak = text.contains("\\n") ? "\\n" : "\n";
    Set<String> labelled = new HashSet<>();
    List<Claim> claims = new ArrayList<>();
    for (boolean byTaxonomy : new boolean[] {false, true}) {
      for (JsonObject region : regions) {
        String range = range(region, origin);
        List<String> labels =
            !byTaxonomy ? labels(region) : labelled.contains(range) ? List.of() : paths(region);
        String quote =
            region.has("text") && region.raw("text").isTextual()
                ? region.string("text").replace("\\n", lineBreak)
                : null;
        for (String label : labels) {
          claims.add(
              JsonMentions.claim(
                  region, label, quote, "the region at " + region.raw("start").asText(), origin));
          labelled.add(range);
        }
      }
    }
    regions.stream()
        .map(region -> range(region, origin))
        .filter(labelled::add)
        .forEach(range -> context.warn("Label Studio regions without a label, left out", origin));
    return claims;
  }

  private static String range(JsonObject region, String origin) {
    if (region.has("startOffset") || !region.has("start")) {
      throw new BadRecord(
          origin,
          "its labels are not on a plain <Text>, so their offsets do not count the characters of"
              + " one");
    }
    return region.raw("start") + "-" + region.raw("end");
  }

  private static List<String> labels(JsonObject region) {
    return region.has("labels")
        ? region.strings("labels").stream().filter(label -> !label.isBlank()).toList()
        : List.of();
  }

  private static List<String> paths(JsonObject region) {
    List<String> paths = new ArrayList<>();
    for (JsonNode path :
        region.has("taxonomy") ? region.raw("taxonomy") : MissingNode.getInstance()) {
      List<String> steps = new ArrayList<>();
      path.forEach(step -> steps.add(step.asText()));
      paths.add(path.isArray() ? String.join("/", steps) : path.asText());
    }
    paths.removeIf(String::isBlank);
    return paths;
  }

  /** In a table, Python has written it as True. */
  private static boolean isSet(JsonObject json, String key) {
    return json.has(key)
        && (json.raw(key).asBoolean() || json.raw(key).asText().equalsIgnoreCase("true"));
  }
}
