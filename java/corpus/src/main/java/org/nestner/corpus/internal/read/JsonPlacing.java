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
  /** Offsets count the characters of the text, or the tokens if there is none. */
  Document place(Document document, JsonObject json, List<Claim> claims) {
    if (document.tokens().isEmpty() || !json.has("text")) {
      return placeDirectly(document, claims);
    }
    Document inText = placeDirectly(document.withText(json.string("text")), claims);
    return BadRecord.annotated(document, ontoTokens(inText, document));
  }

  /** Offsets count the document's tokens if it has any. */
  Document placeDirectly(Document document, List<Claim> claims) {
    if (document.tokens().isPresent()) {
      return BadRecord.annotated(
          document, claims.stream().map(each -> inTokens(each, document)).toList());
    }
    return Standoff.inProvenUnit(document.text(), claims, context).annotate(document);
  }

  private Annotation inTokens(Claim claim, Document sentence) {
    Annotation range = claim.range();
    int count = sentence.tokens().orElseThrow().size();
    if (range.end() > count) {
      String problem = "%s ends at %s, but offsets count tokens here, and there are %s";
      throw new BadRecord(claim.origin(), problem.formatted(claim.name(), range.end(), count));
    }
    if (!context.options().trustOffsets() && !claim.quotes(sentence.text(range))) {
      throw claim.misquoted(sentence.text(range), Optional.empty());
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
}
