package org.nestner.corpus.internal.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.internal.json.JsonObject;
import org.nestner.io.internal.Printable;

/** Makes one text of a BioC document's passages, each at its own offset where that can be. */
final class BioC {
  static final String PASSAGES = "passages";

  /** Offsets that leave more room than this count something else, such as a source's markup. */
  private static final int WIDEST_GAP = 256;

  /** A passage or a sentence that has a text, with its mentions counted from its own start. */
  private record Piece(int offset, String text, char separator, List<Claim> claims) {}

  private final String origin;
  private final Context context;
  private final List<Piece> pieces = new ArrayList<>();

  private BioC(String origin, Context context) {
    this.origin = origin;
    this.context = context;
  }

  static Document read(JsonObject document, String origin, Context context) {
    String id = document.has("id") ? document.raw("id").asText() : null;
    BioC reader =
        new BioC(
            id == null ? origin : origin + ", document " + Printable.shortened(id, 40), context);
    children(document, PASSAGES).forEach(passage -> reader.add(passage, '\n'));
    reader.addMentions(document, 0);
    return reader.joined(id);
  }

  private void add(JsonObject part, char separator) {
    int first = pieces.size();
    if (part.has("text") && !part.string("text").isEmpty()) {
      int offset = JsonMentions.offset(part, "offset", 0);
      pieces.add(new Piece(offset, part.string("text"), separator, new ArrayList<>()));
    }
    boolean hasOwnText = pieces.size() > first;
    for (JsonObject sentence : children(part, "sentences")) {
      if (hasOwnText) {
        addMentions(sentence, first);
      } else {
        add(sentence, pieces.size() == first ? separator : ' ');
      }
    }
    addMentions(part, first);
  }

  /** Gives each mention of a part to the piece that it starts in, from the part's first on. */
  private void addMentions(JsonObject part, int firstPiece) {
    if (!context.readsMentions()) {
      return;
    }
    for (JsonObject mention : children(part, "annotations")) {
      Optional<String> label = BioCLabels.of(mention, context.options().mentionsField());
      if (label.isEmpty()) {
        context.warn(
            "BioC annotations without a label, or of layers such as tokens, left out", origin);
        continue;
      }
      List<Annotation> ranges = ranges(mention, label.get());
      if (ranges.isEmpty()) {
        context.warn("BioC annotations that cover no text, left out", origin);
        continue;
      }
      int start = ranges.get(0).start();
      String quote = mention.has("text") ? mention.string("text") : null;
      int last = pieces.size() - 1;
      while (last >= firstPiece && pieces.get(last).offset() > start) {
        last--;
      }
      String name = "the annotation at " + start;
      if (last < firstPiece) {
        throw new BadRecord(origin, name + " starts before the text of its passage");
      }
      Piece piece = pieces.get(last);
      List<Annotation> within =
          ranges.stream()
              .map(each -> each.at(each.start() - piece.offset(), each.end() - piece.offset()))
              .toList();
      // Corpora quote a discontinuous mention in different ways.
      piece.claims().add(new Claim(origin, name, within, ranges.size() > 1 ? null : quote));
    }
  }

  private static List<Annotation> ranges(JsonObject mention, String label) {
    List<Annotation> ranges = new ArrayList<>();
    for (JsonObject location : children(mention, "locations")) {
      int start = JsonMentions.offset(location, "offset", 0);
      int length = JsonMentions.offset(location, "length", 0);
      if (length > 0) {
        int end = (int) Math.min(Integer.MAX_VALUE, (long) start + length);
        ranges.add(new Annotation(start, end, label));
      }
    }
    ranges.sort(Annotation.OUTER_FIRST);
    return ranges;
  }

  private Document joined(@Nullable String id) {
    StringBuilder text = new StringBuilder();
    List<Annotation> annotations = new ArrayList<>();
    int length = 0;
    for (Piece piece : pieces) {
      int gap = piece.offset() - length;
      int padding = Math.max(length == 0 ? 0 : 1, gap > WIDEST_GAP ? 0 : gap);
      text.append(String.valueOf(piece.separator()).repeat(padding));
      // BioC's definition counts bytes, but PubTator and most corpora count characters.
      Standoff standoff = Standoff.inProvenUnit(piece.text(), piece.claims(), context);
      for (Claim claim : piece.claims()) {
        Annotation placed = standoff.place(claim);
        annotations.add(placed.at(text.length() + placed.start(), text.length() + placed.end()));
      }
      text.append(standoff.text());
      length += padding + piece.text().codePointCount(0, piece.text().length());
      BadRecord.requireWithinLimit(origin, text.length());
    }
    return BadRecord.annotated(Document.ofText(text.toString(), origin).withId(id), annotations);
  }

  private static List<JsonObject> children(JsonObject parent, String key) {
    return parent.has(key) ? parent.objects(key) : List.of();
  }
}
