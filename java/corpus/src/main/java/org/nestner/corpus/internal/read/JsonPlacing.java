package org.nestner.corpus.internal.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.nestner.corpus.internal.Alignment;
import org.nestner.corpus.internal.Content;
import org.nestner.corpus.internal.JsonText;
import org.nestner.corpus.internal.Mark;
import org.nestner.corpus.internal.StoredAnnotation;
import org.nestner.corpus.internal.StoredDocument;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.text.Spaces;

/** Puts the mentions that a JSON object states onto its text or its tokens. */
record JsonPlacing(Context context) {
  /** Which tool's list it is, which decides what its offsets count. */
  enum Maker {
    /** Tokens if there are any, and else characters. A quote is a courtesy. */
    OURS,
    /** Characters if there is a text, and else tokens. */
    OTHER,
    /** Code points, or in older releases UTF-16 units. */
    LABEL_STUDIO
  }

  StoredDocument place(
      StoredDocument document,
      JsonObject json,
      String textKey,
      List<JsonMentions.Stated> stated,
      Maker maker) {
    if (!(document.content() instanceof Content.Tokens tokens)) {
      return inText(document, document.content().joined(), textKey, stated, maker);
    }
    if (maker == Maker.OURS || !json.has("text")) {
      return document.marked(
          stated.stream().map(each -> inTokens(each, tokens, maker == Maker.OURS)).toList());
    }
    StoredDocument inText = inText(document, json.string("text"), "text", stated, maker);
    return new StoredDocument(
        document.source(), tokens, ontoTokens(inText, tokens), inText.fields());
  }

  private StoredDocument inText(
      StoredDocument document,
      String text,
      String key,
      List<JsonMentions.Stated> stated,
      Maker maker) {
    List<Claim> claims = stated.stream().map(JsonMentions.Stated::claim).toList();
    Standoff standoff =
        maker == Maker.LABEL_STUDIO
            ? Standoff.inProvenUnit(text, claims, context)
            : new Standoff(text, false, claims, context);
    List<Mark> marks = new ArrayList<>();
    for (JsonMentions.Stated each : stated) {
      marks.add(each.at(standoff.place(each.claim())));
      standoff.misquote(each.claim()).ifPresent(bad -> misquoted(bad, maker == Maker.OURS));
    }
    List<StoredDocument.Field> fields = new ArrayList<>(document.fields());
    if (!standoff.text().equals(text)) {
      fields.replaceAll(
          field ->
              field.name().equals(key) || field.name().equals("text")
                  ? StoredDocument.Field.of(field.name(), JsonText.quote(standoff.text()))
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
