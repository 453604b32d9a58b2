package org.nestner.corpus.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.internal.json.Json;
import org.nestner.internal.nesting.Parents;
import org.nestner.internal.nesting.Span;

/**
 * One document of an input.
 *
 * @param marks its mentions, by start and then longest first; empty if they were not asked for
 * @param fields if it was read from JSON, its members in order, to be written back untouched
 */
public record StoredDocument(Source source, Content content, List<Mark> marks, List<Field> fields) {
  /**
   * Where a document came from.
   *
   * @param origin its place, for messages, such as {@code dev.jsonl, line 7}
   * @param file the relative name of its file, if it fills one
   */
  public record Source(String origin, @Nullable String id, @Nullable String file) {}

  /** A JSON member: its name, and its source text from the opening quote to the value's end. */
  public record Field(String name, String source) {
    public static Field of(String name, String json) {
      return new Field(name, JsonText.quote(name) + ":" + json);
    }

    /** A string as it reads, nothing for null, and any other value as it was written. */
    public String value() {
      int nameEnd = 1;
      while (source.charAt(nameEnd) != '"') {
        nameEnd += source.charAt(nameEnd) == '\\' ? 2 : 1;
      }
      String json = source.substring(source.indexOf(':', nameEnd) + 1).strip();
      if (!json.startsWith("\"")) {
        return json.equals("null") ? "" : json;
      }
      return json.contains("\\")
          ? Json.parse(json.getBytes(UTF_8), IllegalStateException::new).asText()
          : json.substring(1, json.length() - 1);
    }

    /** The fields with this text as "text". Others that would pass for the content get a "_". */
    public static List<Field> withText(List<Field> fields, String textName, String text) {
      List<Field> all = new ArrayList<>();
      for (Field field : fields) {
        boolean isInTheWay =
            !field.name.equals(textName) && Set.of("text", "tokens").contains(field.name);
        all.add(
            isInTheWay
                ? of(field.name + "_", field.source.substring(field.source.indexOf(':') + 1))
                : field);
      }
      if (!textName.equals("text")) {
        all.add(of("text", JsonText.quote(text)));
      }
      return all;
    }
  }

  public StoredDocument {
    // The sort is stable, so equal ranges keep the order of their source, which is outer first.
    marks =
        marks.stream()
            .sorted(Comparator.comparing(Mark::annotation, StoredAnnotation.OUTER_FIRST))
            .toList();
  }

  /** A document that was not read from JSON. */
  public static StoredDocument of(
      Source source, Content content, List<StoredAnnotation> annotations) {
    return new StoredDocument(
        source, content, annotations.stream().map(Mark::of).toList(), List.of());
  }

  public String origin() {
    return source.origin();
  }

  /** Its fields, or the id and content that stand for them if it was not read from JSON. */
  public List<Field> allFields() {
    if (!fields.isEmpty()) {
      return fields;
    }
    Field words =
        content instanceof Content.Tokens sentence
            ? Field.of("tokens", JsonText.quote(sentence.tokens()))
            : Field.of("text", JsonText.quote(content.joined()));
    return source.id() == null
        ? List.of(words)
        : List.of(Field.of("id", JsonText.quote(source.id())), words);
  }

  public List<StoredAnnotation> annotations() {
    return marks.stream().map(Mark::annotation).toList();
  }

  /** The index of each mark's parent, or {@link Parents#NONE}. */
  public int[] parents() {
    return Parents.of(
        annotations().stream().map(each -> new Span(each.start(), each.end(), 0)).toList());
  }

  /** This document with a model's mentions in place of its own. */
  public StoredDocument with(List<Mention> mentions) {
    List<Mark> found =
        mentions.stream()
            .map(
                each ->
                    new Mark(
                        StoredAnnotation.of(each),
                        each.score(),
                        each.rule().isPresent() ? null : each.pass(),
                        each.rule().orElse(null)))
            .toList();
    return marked(found);
  }

  /** This document with other marks. */
  public StoredDocument marked(List<Mark> others) {
    return new StoredDocument(source, content, others, fields);
  }

  /** This document as raw text: tokens are joined by spaces. */
  public StoredDocument asText() {
    if (content instanceof Content.Text) {
      return this;
    }
    UnaryOperator<StoredAnnotation> move = content.intoJoined();
    List<Mark> moved =
        marks.stream().map(mark -> mark.movedTo(move.apply(mark.annotation()))).toList();
    return new StoredDocument(source, new Content.Text(content.joined()), moved, List.of());
  }
}
