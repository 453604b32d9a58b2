package org.nestner.corpus.internal.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.corpus.internal.Alignment;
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

  Document place(Document document, JsonObject json, List<Claim> claims, Maker maker) {
    if (document.tokens().isEmpty()) {
      return inText(document, claims, maker);
    }
    if (maker == Maker.OURS || !json.has("text")) {
      return BadRecord.annotated(
          document,
          claims.stream().map(each -> inTokens(each, document, maker == Maker.OURS)).toList());
    }
    Document inText = inText(document.withText(json.string("text")), claims, maker);
    return BadRecord.annotated(document, ontoTokens(inText, document));
  }

  private Document inText(Document document, List<Claim> claims, Maker maker) {
    String text = document.text();
    Standoff standoff =
        maker == Maker.LABEL_STUDIO
            ? Standoff.inProvenUnit(text, claims, context)
            : new Standoff(text, false, claims, context);
    List<Annotation> placed = new ArrayList<>();
    for (Claim claim : claims) {
      placed.add(standoff.place(claim));
      standoff.misquote(claim).ifPresent(bad -> misquoted(bad, maker == Maker.OURS));
    }
    return BadRecord.annotated(
        standoff.text().equals(text) ? document : document.withText(standoff.text()), placed);
  }

  private Annotation inTokens(Claim claim, Document sentence, boolean isOurs) {
    Annotation range = claim.range();
    int count = sentence.tokens().orElseThrow().size();
    if (range.end() > count) {
      throw new BadRecord(
          claim.origin(),
          "%s ends at %s, but offsets count tokens here, and there are %s"
              .formatted(claim.name(), range.end(), count));
    }
    String quote = claim.quote();
    if (quote != null
        && !context.options().trustOffsets()
        && !Alignment.readAlike(sentence.text(range), quote)) {
      misquoted(Standoff.misquote(claim, quote, sentence.text(range), Optional.empty()), isOurs);
    }
    return range;
  }

  /** The tokens win, so mentions that count the text's characters are moved onto them. */
  private static List<Annotation> ontoTokens(Document inText, Document sentence) {
    Optional<Alignment> alignment =
        Alignment.between(inText.text(), sentence.text(), Spaces::isSpace);
    int[] starts = sentence.tokenStarts();
    List<Annotation> moved = new ArrayList<>();
    for (Annotation annotation : inText.annotations()) {
      if (alignment.isEmpty()) {
        throw new BadRecord(
            inText.origin(), "\"tokens\" do not spell \"text\". Remove one of them");
      }
      int start = Arrays.binarySearch(starts, alignment.get().start(annotation.start()));
      int end = Arrays.binarySearch(starts, alignment.get().end(annotation.end()) + 1);
      if (start < 0 || end <= start) {
        throw new BadRecord(
            inText.origin(),
            "a mention's offsets into \"text\" cut one of the \"tokens\". Remove one of them");
      }
      moved.add(annotation.at(start, end));
    }
    return moved;
  }

  /** In our own shape the offsets are what counts, and a mention's text is a courtesy. */
  private void misquoted(BadRecord bad, boolean isOurs) {
    if (!isOurs) {
      throw bad;
    }
    context.warn(
        "mentions whose text differs from their offsets, read by their offsets", bad.summary());
  }
}
