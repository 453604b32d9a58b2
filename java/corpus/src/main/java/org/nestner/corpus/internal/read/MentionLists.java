package org.nestner.corpus.internal.read;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nestner.OffsetUnit;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.Warnings;
import org.nestner.internal.json.JsonObject;
import org.nestner.io.internal.Printable;

/**
 * Finds which member of a JSON object holds its mentions. Tools carry along the members that they
 * do not know, so an object may have several lists.
 */
final class MentionLists {
  private static final String SPANS = "spans";

  private final Context context;
  private final TagLists tags;

  MentionLists(Context context) {
    this.context = context;
    this.tags = new TagLists(context);
  }

  Document mark(Document document, JsonObject json) {
    String given = context.options().mentionsField();
    List<String> keys =
        given == null ? candidates(document, json) : json.has(given) ? List.of(given) : List.of();
    if (keys.isEmpty()) {
      return withoutList(document, json, given);
    }
    String chosen = keys.get(keys.size() - 1);
    Document marked = read(document, json, chosen);
    for (String other : keys.subList(0, keys.size() - 1)) {
      if (differs(marked, document, json, other)) {
        String both = Printable.quote(other) + " and " + Printable.quote(chosen);
        if (!wasWrittenLastByUs(json)) {
          throw new BadRecord(
              document.origin(),
              both + " list different mentions. --mentions-field names the one to read");
        }
        context.warn(
            "documents whose " + both + " differ, read by \"entities\"", document.origin());
      }
    }
    return marked;
  }

  /** Any tool that had the object after us would have added a member behind our list. */
  private static boolean wasWrittenLastByUs(JsonObject json) {
    String last = json.keys().get(json.keys().size() - 1);
    return last.equals(JsonMentions.ENTITIES)
        && json.has(last)
        && (json.raw(last).isEmpty() || json.raw(last).path(0).has("parent"));
  }

  private Document withoutList(Document document, JsonObject json, @Nullable String given) {
    // Prodigy and Label Studio write no list for a task in which nothing was marked.
    if (json.has("_task_hash") || LabelStudio.isShortTask(json)) {
      return document;
    }
    if (context.requiresMentions()) {
      throw given != null
          ? json.invalid(given, "is missing")
          : json.invalid(
              JsonMentions.ENTITIES,
              "is missing, and there is no \"spans\", \"ents\", \"label\" or \"ner_tags\" list"
                  + " either. --mentions-field names another");
    }
    context.warn("lines without a list of mentions, read as having none", document.origin());
    return document;
  }

  /** In the object's order. One key stands for all that are read together. */
  private static List<String> candidates(Document document, JsonObject json) {
    Optional<String> tagsKey =
        document.tokens().flatMap(tokens -> TagLists.key(json, tokens.size()));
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
            case "annotations" -> value.path(0).has("start_offset");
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

  private Document read(Document document, JsonObject json, String key) {
    String origin = document.origin();
    JsonPlacing placing = new JsonPlacing(context);
    if (key.equals("_task_hash")) {
      return document;
    }
    if (LabelStudio.holdsRegions(json, key)) {
      List<JsonObject> regions =
          (context.options().mentionsField() == null ? json.keys() : List.of(key))
              .stream()
                  .filter(each -> LabelStudio.holdsRegions(json, each))
                  .flatMap(each -> json.objects(each).stream())
                  .toList();
      return placing.place(
          document, json, LabelStudio.claims(regions, document.text(), origin, context));
    }
    boolean isOurs = key.equals(JsonMentions.ENTITIES);
    if (document.tokens().isPresent()
        && TagLists.holdsValues(json, key)
        && !json.raw(key).isEmpty()
        && !isOurs) {
      return BadRecord.annotated(
          document, tags.read(json, key, document.tokens().get().size(), origin));
    }
    List<Claim> stated =
        key.equals(SPANS) || key.equals("ents")
            ? JsonMentions.spans(json, origin, context.warnings())
            : JsonMentions.list(json, key, origin, context.warnings());
    boolean isDoccano = json.has(key) && Doccano.wrote(json, key);
    Context counting = isDoccano ? context.countingIn(OffsetUnit.UTF_16) : context;
    placing = new JsonPlacing(counting);
    Document marked =
        isOurs ? placing.placeDirectly(document, stated) : placing.place(document, json, stated);
    Doccano.requireKnownUnit(marked, json, key, counting);
    return marked;
  }

  /** Whether a list that was not read has mentions, and others than those that were. */
  private boolean differs(Document marked, Document document, JsonObject json, String key) {
    try {
      MentionLists quiet = new MentionLists(new Context(context.options(), new Warnings()));
      Set<Annotation> others = Set.copyOf(quiet.read(document, json, key).annotations());
      return !others.isEmpty() && !others.equals(Set.copyOf(marked.annotations()));
    } catch (BadRecord unreadable) {
      return true;
    }
  }
}
