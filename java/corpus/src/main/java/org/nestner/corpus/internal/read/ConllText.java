package org.nestner.corpus.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.text.StandardSplitter;
import org.nestner.io.internal.Printable;

/** Puts a text together again from the CoNLL sentences that it was written as. */
final class ConllText {
  private final String firstOrigin;
  private final @Nullable String id;
  private final StringBuilder text = new StringBuilder();
  private final List<Annotation> annotations = new ArrayList<>();
  private int parts;

  ConllText(String firstOrigin, @Nullable String id) {
    this.firstOrigin = firstOrigin;
    this.id = id;
  }

  /** Parses a comment's value. */
  static JsonObject json(ConllComment comment, String value, String origin) {
    String damaged = "the comment \"" + comment.with("…") + "\" is damaged: ";
    byte[] json = ("{\"value\":" + value + "}").getBytes(UTF_8);
    return JsonObject.parse(json, problem -> new BadRecord(origin, damaged + problem));
  }

  /** Whether a sentence that is numbered so, as in 2/5, comes next. */
  boolean goesOnWith(String part) {
    return part.startsWith((parts + 1) + "/");
  }

  boolean endsWith(String part) {
    return part.equals(parts + "/" + parts);
  }

  void add(String raw, ConllRows rows, String origin) {
    List<String> tokens = rows.tokens();
    int[] starts = new int[tokens.size()];
    int at = 0;
    for (int i = 0; i < starts.length; i++) {
      int start = raw.indexOf(tokens.get(i), at);
      if (start < 0 || StandardSplitter.isVisible(raw.substring(at, start))) {
        String problem =
            "the token %s is not next in the sentence's raw_text comment. Correct it, or remove the"
                + " raw_ comments";
        throw new BadRecord(origin, problem.formatted(Printable.quote(tokens.get(i))));
      }
      starts[i] = text.length() + start;
      at = start + tokens.get(i).length();
    }
    for (Annotation annotation : rows.annotations(origin)) {
      int last = annotation.end() - 1;
      annotations.add(
          annotation.at(starts[annotation.start()], starts[last] + tokens.get(last).length()));
    }
    BadRecord.requireWithinLimit(firstOrigin, (long) text.length() + raw.length());
    text.append(raw);
    parts++;
  }

  Document document() {
    return BadRecord.annotated(
        Document.ofText(text.toString(), firstOrigin).withId(id), annotations);
  }

  BadRecord unfinished() {
    return new BadRecord(
        firstOrigin,
        "the text that starts here lacks its sentence "
            + (parts + 1)
            + ". Remove the raw_part comments to read each sentence on its own");
  }
}
