package org.nestner.corpus.internal.read;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.Content;
import org.nestner.corpus.internal.StoredAnnotation;
import org.nestner.corpus.internal.StoredDocument;
import org.nestner.corpus.internal.Warnings;
import org.nestner.internal.json.JsonObject;
import org.nestner.io.internal.Printable;

/**
 * Finds which member of a JSON object holds its mentions. Tools carry along the members that they
 * do not know and add their own at the end, so of several lists the last is the newest.
 */
final class MentionLists {
  private static final String SPANS = "spans";

  private final Context context;
  private final TagLists tags;

  MentionLists(Context context) {
    this.context = context;
    this.tags = new TagLists(context);
  }

  StoredDocument mark(StoredDocument document, JsonObject json, String textKey) {
    String given = context.options().mentionsField();
    List<String> keys =
        given == null ? candidates(document, json) : json.has(given) ? List.of(given) : List.of();
    if (keys.isEmpty()) {
      return withoutList(document, json, given);
    }
    String chosen = keys.get(keys.size() - 1);
    StoredDocument marked = read(document, json, textKey, chosen);
    for (String other : keys.subList(0, keys.size() - 1)) {
      if (differs(marked, document, json, textKey, other)) {
        context
            .warnings()
            .add(
                "documents whose %s and %s differ, read by %2$s (--mentions-field chooses)"
                    .formatted(Printable.quote(other), Printable.quote(chosen)),
                document.origin());
      }
    }
    return marked;
  }

  private StoredDocument withoutList(
      StoredDocument document, JsonObject json, @Nullable String given) {
    // Prodigy and Label Studio write no list for a task in which nothing was marked.
    if (json.has("_task_hash") || LabelStudio.isShortTask(json)) {
      return document;
    }
    if (context.need() == MentionNeed.REQUIRED) {
      throw given != null
          ? json.invalid(given, "is missing")
          : json.invalid(
              JsonMentions.ENTITIES,
              "is missing, and there is no \"spans\", \"ents\", \"label\" or \"ner_tags\" list"
                  + " either. --mentions-field names another");
    }
    context
        .warnings()
        .add("lines without a list of mentions, read as having none", document.origin());
    return document;
  }

  /** In the object's order. One key stands for all that are read together. */
  private static List<String> candidates(StoredDocument document, JsonObject json) {
    Optional<String> tagsKey =
        document.content() instanceof Content.Tokens sentence
            ? TagLists.key(json, sentence.tokens().size())
            : Optional.empty();
    boolean isFromEditor = json.has("_task_hash") || json.has("Comments");
    List<String> keys = new ArrayList<>();
    for (String key : json.keys().stream().filter(json::has).toList()) {
      JsonNode value = json.raw(key);
      boolean isList = value.isArray() && value.path(0).isContainerNode();
      // "labels": [] may be a classifier's, unless an editor of mentions wrote it.
      boolean countsAsEmpty =
          value.isArray() && value.isEmpty() && (keys.isEmpty() || isFromEditor);
      boolean holdsMentions =
          switch (key) {
            case JsonMentions.ENTITIES -> true;
            case SPANS, "ents" ->
                isList || countsAsEmpty || (!value.isArray() && keys.isEmpty()) || value.isObject();
            case "label", "labels" -> isList || countsAsEmpty;
            case "_task_hash" -> !json.has(SPANS) && !keys.isEmpty();
            default -> LabelStudio.holdsRegions(json, key);
          };
      if (holdsMentions || tagsKey.filter(key::equals).isPresent()) {
        keys.removeIf(earlier -> areReadTogether(json, earlier, key));
        keys.add(key);
      }
    }
    return keys;
  }

  private static boolean areReadTogether(JsonObject json, String first, String second) {
    return Set.of(SPANS, "ents").containsAll(List.of(first, second))
        || (LabelStudio.holdsRegions(json, first) && LabelStudio.holdsRegions(json, second));
  }

  private StoredDocument read(
      StoredDocument document, JsonObject json, String textKey, String key) {
    String origin = document.origin();
    JsonPlacing placing = new JsonPlacing(context);
    if (key.equals("_task_hash")) {
      return document;
    }
    if (LabelStudio.holdsRegions(json, key)) {
      List<JsonMentions.Stated> stated =
          json.keys().stream()
              .filter(
                  each ->
                      context.options().mentionsField() == null
                          ? LabelStudio.holdsRegions(json, each)
                          : each.equals(key))
              .flatMap(each -> json.objects(each).stream())
              .flatMap(
                  region ->
                      LabelStudio.region(region, document.content().joined(), origin, context)
                          .stream())
              .toList();
      return placing.place(document, json, textKey, stated, JsonPlacing.Maker.LABEL_STUDIO);
    }
    boolean isOurs = key.equals(JsonMentions.ENTITIES);
    if (document.content() instanceof Content.Tokens sentence
        && TagLists.holdsValues(json, key)
        && !json.raw(key).isEmpty()
        && !isOurs) {
      return document.marked(tags.read(json, key, sentence.tokens().size(), origin));
    }
    List<JsonMentions.Stated> stated =
        key.equals(SPANS) || key.equals("ents")
            ? JsonMentions.spans(json, origin, context.warnings())
            : JsonMentions.list(json, key, origin, context.warnings());
    return placing.place(
        document, json, textKey, stated, isOurs ? JsonPlacing.Maker.OURS : JsonPlacing.Maker.OTHER);
  }

  /** Whether a list that was not read has mentions, and others than those that were. */
  private boolean differs(
      StoredDocument marked, StoredDocument document, JsonObject json, String textKey, String key) {
    try {
      MentionLists quiet =
          new MentionLists(new Context(context.options(), context.need(), new Warnings()));
      Set<StoredAnnotation> others =
          Set.copyOf(quiet.read(document, json, textKey, key).annotations());
      return !others.isEmpty() && !others.equals(Set.copyOf(marked.annotations()));
    } catch (BadRecord unreadable) {
      return true;
    }
  }
}
