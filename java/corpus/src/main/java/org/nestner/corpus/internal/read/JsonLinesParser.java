package org.nestner.corpus.internal.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.Alignment;
import org.nestner.corpus.internal.Content;
import org.nestner.corpus.internal.JsonText;
import org.nestner.corpus.internal.Mark;
import org.nestner.corpus.internal.StoredAnnotation;
import org.nestner.corpus.internal.StoredDocument;
import org.nestner.internal.Limits;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.text.Spaces;

/** Reads JSON Lines: one document a line. */
final class JsonLinesParser implements Parser {
  private final LineReader lines;
  private final Context context;

  JsonLinesParser(LineReader lines, Context context) {
    this.lines = lines;
    this.context = context;
  }

  /** Whether a line is blank or a comment. */
  static boolean isSkipped(String line) {
    return line.isBlank() || line.startsWith("#") || line.startsWith("//");
  }

  @Override
  public @Nullable StoredDocument next() throws IOException {
    for (Line line = lines.next(); line != null; line = lines.next()) {
      if (isSkipped(line.text())) {
        continue;
      }
      line.requireDecoded();
      JsonLine parsed = JsonLine.parse(line);
      JsonObject json = parsed.members();
      if (context.readsMentions() && JsonMentions.isDeclined(json)) {
        context
            .warnings()
            .add("Prodigy tasks that were rejected or ignored, left out", line.origin());
        continue;
      }
      String id = json.has("id") && json.raw("id").isValueNode() ? json.raw("id").asText() : null;
      StoredDocument document =
          new StoredDocument(
              new StoredDocument.Source(line.origin(), id, null),
              content(json, line),
              List.of(),
              parsed.fields());
      return context.readsMentions() ? withMentions(document, json) : document;
    }
    return null;
  }

  private static Content content(JsonObject json, Line line) {
    // spaCy and Prodigy describe tokens as objects, and count their mentions in characters.
    if (json.has("tokens") && !(json.has("text") && json.raw("tokens").path(0).isObject())) {
      List<String> tokens = json.strings("tokens");
      BadRecord.requireWithinLimit(line.origin(), Limits.length(tokens));
      return new Content.Tokens(tokens);
    }
    String key = textKey(json);
    if (!json.has(key)) {
      throw line.bad("the object has neither \"text\" nor \"tokens\"");
    }
    BadRecord.requireWithinLimit(line.origin(), json.string(key).length());
    return new Content.Text(json.string(key));
  }

  /** Some releases of Doccano call the text "data". */
  private static String textKey(JsonObject json) {
    return !json.has("text") && json.has("data") && json.has("label") ? "data" : "text";
  }

  private StoredDocument withMentions(StoredDocument document, JsonObject json) {
    List<JsonMentions.Stated> stated = JsonMentions.of(json, document.origin()).orElse(null);
    if (stated == null && context.need() == MentionNeed.REQUIRED) {
      throw json.invalid(
          JsonMentions.ENTITIES,
          "is missing, and there is no \"spans\", \"ents\" or \"label\" list either");
    }
    if (stated == null) {
      context
          .warnings()
          .add("lines without a list of mentions, read as having none", document.origin());
      return document;
    }
    boolean isOurs = json.has(JsonMentions.ENTITIES);
    if (!(document.content() instanceof Content.Tokens tokens)) {
      return inText(document, document.content().joined(), textKey(json), stated, isOurs);
    }
    if (isOurs || !json.has("text")) {
      return new StoredDocument(
          document.source(),
          tokens,
          stated.stream().map(each -> inTokens(each, tokens, isOurs)).toList(),
          document.fields());
    }
    StoredDocument inText = inText(document, json.string("text"), "text", stated, false);
    return new StoredDocument(
        document.source(), tokens, ontoTokens(inText, tokens), inText.fields());
  }

  private StoredDocument inText(
      StoredDocument document,
      String text,
      String key,
      List<JsonMentions.Stated> stated,
      boolean isOurs) {
    Standoff standoff =
        new Standoff(
            text, false, stated.stream().map(JsonMentions.Stated::claim).toList(), context);
    List<Mark> marks = new ArrayList<>();
    for (JsonMentions.Stated each : stated) {
      marks.add(each.at(standoff.place(each.claim())));
      standoff.misquote(each.claim()).ifPresent(bad -> misquoted(bad, isOurs));
    }
    List<StoredDocument.Field> fields = new ArrayList<>(document.fields());
    if (!standoff.text().equals(text)) {
      fields.replaceAll(
          field ->
              field.name().equals(key)
                  ? StoredDocument.Field.of(key, JsonText.quote(standoff.text()))
                  : field);
    }
    return new StoredDocument(document.source(), new Content.Text(standoff.text()), marks, fields);
  }

  private Mark inTokens(JsonMentions.Stated stated, Content.Tokens tokens, boolean isOurs) {
    Claim claim = stated.claim();
    StoredAnnotation range = stated.range();
    int count = tokens.tokens().size();
    if (range.end() > count) {
      throw new BadRecord(
          claim.origin(),
          claim.name()
              + " ends at "
              + range.end()
              + ", but offsets count tokens here, and there are "
              + count);
    }
    String quote = claim.quote();
    if (quote != null && !context.options().trustOffsets()) {
      String found = tokens.excerpt(range.start(), range.end());
      if (!Alignment.readAlike(found, quote)) {
        misquoted(Standoff.misquote(claim, quote, found, Optional.empty()), isOurs);
      }
    }
    return stated.at(range);
  }

  /** The tokens win, so mentions that count the text's characters are moved onto them. */
  private static List<Mark> ontoTokens(StoredDocument inText, Content.Tokens tokens) {
    Optional<Alignment> alignment =
        Alignment.between(inText.content().joined(), tokens.joined(), Spaces::isSpace);
    int[] starts = tokens.starts();
    List<Mark> marks = new ArrayList<>();
    for (Mark mark : inText.marks()) {
      StoredAnnotation carried =
          alignment
              .orElseThrow(
                  () ->
                      new BadRecord(
                          inText.origin(), "\"tokens\" do not spell \"text\". Remove one of them"))
              .carry(mark.annotation());
      int start = Arrays.binarySearch(starts, carried.start());
      int end = Arrays.binarySearch(starts, carried.end() + 1);
      if (start < 0 || end <= start) {
        throw new BadRecord(
            inText.origin(),
            "a mention's offsets into \"text\" cut one of the \"tokens\". Remove one of them");
      }
      marks.add(mark.movedTo(carried.at(start, end)));
    }
    return marks;
  }

  /** In our own shape the offsets are what counts, and a mention's text is a courtesy. */
  private void misquoted(BadRecord bad, boolean isOurs) {
    if (!isOurs) {
      throw bad;
    }
    context
        .warnings()
        .add(
            "mentions whose text differs from their offsets, read by their offsets", bad.summary());
  }
}
