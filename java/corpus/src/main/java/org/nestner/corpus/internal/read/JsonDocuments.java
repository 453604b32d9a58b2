package org.nestner.corpus.internal.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Document;
import org.nestner.internal.Limits;
import org.nestner.internal.json.JsonObject;
import org.nestner.io.internal.Printable;

/** Makes documents of one file's JSON objects, whichever tool wrote them. */
final class JsonDocuments {
  private static final String TEXT = "text";

  private final Context context;
  private final MentionLists lists;

  JsonDocuments(Context context) {
    this.context = context;
    this.lists = new MentionLists(context);
  }

  /** Null for a record that is left out, with a warning. */
  @Nullable Document read(JsonRecord record) {
    JsonObject json = record.members();
    boolean hasText = json.has(TEXT) || json.has("tokens");
    if (!hasText && json.has(BioC.PASSAGES)) {
      return BioC.read(json, record.origin(), context);
    }
    if (!hasText && LabelStudio.isTask(json)) {
      return readTask(record);
    }
    Optional<String> omission = context.readsMentions() ? omission(json) : Optional.empty();
    if (omission.isPresent()) {
      context.warn(omission.get(), record.origin());
      return null;
    }
    String textKey = textKey(json, LabelStudio.isShortTask(json));
    Document document = unmarked(record, record.id(), textKey);
    return context.readsMentions() ? lists.mark(document, json) : document;
  }

  private @Nullable Document readTask(JsonRecord task) {
    JsonRecord data = task.inner("data");
    String textKey = textKey(data.members(), true);
    Document document = unmarked(data, data.id() != null ? data.id() : task.id(), textKey);
    if (data.id() == null && task.id() != null) {
      List<Document.Field> fields = new ArrayList<>(document.fields());
      fields.add(0, task.field("id"));
      document = document.withFields(fields);
    }
    if (!context.readsMentions()) {
      return document;
    }
    List<Claim> stated = LabelStudio.mentions(task, document.text(), context);
    return stated == null ? null : new JsonPlacing(context).place(document, data.members(), stated);
  }

  /** Why the record's mentions cannot be taken for all that its text has, if they cannot. */
  private Optional<String> omission(JsonObject json) {
    if (JsonMentions.isDeclined(json) && (json.has("spans") || json.has("_task_hash"))) {
      return Optional.of("Prodigy tasks that were rejected or ignored, left out");
    }
    boolean isBinary =
        json.has("_is_binary")
            ? json.raw("_is_binary").asBoolean()
            : json.has("_view_id") && json.raw("_view_id").asText().equals("ner");
    if (isBinary
        && !context.options().keepPartial()
        && !(json.has("no_missing") && json.raw("no_missing").asBoolean())) {
      return Optional.of(
          "Prodigy answers about one mention, which leave the others unmarked, left out"
              + " (--keep-partial keeps them)");
    }
    return LabelStudio.isUnannotatedShortTask(json)
        ? Optional.of(LabelStudio.UNANNOTATED)
        : Optional.empty();
  }

  private String textKey(JsonObject json, boolean hasAnyName) {
    String given = context.options().textField();
    if (given != null) {
      return json.has(given)
          ? given
          : json.keys().stream().filter(given::equalsIgnoreCase).findFirst().orElse(given);
    }
    if (json.has(TEXT)) {
      return TEXT;
    }
    if (hasAnyName) {
      return LabelStudio.textKey(json).orElse(TEXT);
    }
    // Some releases of Doccano call the text "data".
    return json.has("data") && json.has("label") ? "data" : TEXT;
  }

  private Document unmarked(JsonRecord record, @Nullable String id, String textKey) {
    JsonObject json = record.members();

    String tokensKey =
        json.has("tokens") || json.has(textKey) || !json.has("words") ? "tokens" : "words";
    // spaCy and Prodigy describe tokens as objects, and count their mentions in characters.
    if (context.options().textField() == null
        && json.has(tokensKey)
        && !(json.has(TEXT) && json.raw(tokensKey).path(0).isObject())) {
      List<String> tokens = json.strings(tokensKey);
      BadRecord.requireWithinLimit(record.origin(), Limits.length(tokens));
      return Document.ofTokens(tokens)
          .withOrigin(record.origin())
          .withId(id)
          .withFields(record.fields());
    }
    if (!json.keys().contains(textKey)) {
      String missing =
          textKey.equals(TEXT)
              ? "neither \"text\" nor \"tokens\""
              : "no " + Printable.quote(textKey);
      throw new BadRecord(
          record.origin(),
          "the object has %s. --text-field names one of its members: %s"
              .formatted(missing, Printable.shortened(String.join(", ", json.keys()), 120)));
    }
    // A data frame writes null for an empty cell.
    String text = json.has(textKey) ? json.string(textKey) : "";
    BadRecord.requireWithinLimit(record.origin(), text.length());

    return Document.ofText(text, record.origin())
        .withId(id)
        .withFields(withText(record.fields(), textKey, text));
  }

  /** The fields with this text as "text". Others that would pass for the content get a "_". */
  private List<Document.Field> withText(List<Document.Field> fields, String textKey, String text) {
    boolean readsBack = textKey.equals(TEXT) && context.options().textField() == null;
    List<Document.Field> all = new ArrayList<>();
    for (Document.Field field : fields) {
      boolean isInTheWay =
          !readsBack
              && !field.name().equals(textKey)
              && Set.of(TEXT, "tokens").contains(field.name());
      String name = isInTheWay ? field.name() + "_" : field.name();
      all.add(new Document.Field(name, field.value(), field.json(), name.equals(textKey)));
    }
    if (!textKey.equals(TEXT)) {
      all.add(new Document.Field(TEXT, text, null));
    }
    return all;
  }
}
