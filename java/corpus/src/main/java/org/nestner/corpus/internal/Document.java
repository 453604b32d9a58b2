package org.nestner.corpus.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One document of an input.
 *
 * @param origin where it stands, for messages, such as {@code dev.jsonl, line 7}
 * @param annotations its mentions, or empty if they were not asked for
 * @param fields its JSON members in order, to be written back untouched
 */
public record Document(
    String origin, Content content, List<Annotation> annotations, List<Field> fields) {

  /** A JSON member: its name, and its source text from the opening quote to the value's end. */
  public record Field(String name, String source) {
    static Field of(String name, String value) {
      return new Field(name, JsonText.quote(name) + ":" + JsonText.quote(value));
    }
  }

  /** A document of raw text, with the {@code id} that output gives it, if any. */
  public static Document ofText(String origin, @Nullable String id, String text) {
    List<Field> fields = new ArrayList<>();
    if (id != null) {
      fields.add(Field.of("id", id));
    }
    fields.add(Field.of("text", text));
    return new Document(origin, new Content.Text(text), List.of(), fields);
  }
}
