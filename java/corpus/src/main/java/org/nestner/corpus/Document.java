package org.nestner.corpus;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;
import org.nestner.OffsetUnit;
import org.nestner.Recognizer;
import org.nestner.internal.nesting.Parents;
import org.nestner.internal.nesting.Span;
import org.nestner.io.internal.Printable;

/**
 * A text, or one sentence that is already split into tokens, with its annotations. Immutable.
 *
 * <p>One that was read from JSON or a table also keeps its {@link #fields}, and they are written
 * back. A plain Jackson {@code ObjectMapper} writes and reads a document whole.
 */
public final class Document {
  /** Scoring and drawing take time with the square of the depth. */
  private static final int DEEPEST = 1000;

  /**
   * A member of a JSON object, or a cell of a table.
   *
   * @param value a string as it reads, nothing for null, and any other value as it was written
   * @param json the value exactly as a JSON file had it; null for a plain string
   * @param isText whether it is where the document's text was read from
   */
  public record Field(String name, String value, @Nullable String json, boolean isText) {
    /** One that holds the text if it is named so. */
    public Field(String name, String value, @Nullable String json) {
      this(name, value, json, name.equals("text"));
    }
  }

  private record Place(
      String origin, @Nullable String id, @Nullable String fileName, boolean hasMark) {}

  /** What Jackson writes and reads. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  record Json(
      @Nullable String id,
      @Nullable String origin,
      @Nullable String fileName,
      @Nullable String text,
      @Nullable List<String> tokens,
      @Nullable List<Annotation> annotations,
      @Nullable List<Field> fields) {}

  private static final Place GIVEN = new Place("a given document", null, null, false);

  private final Place place;

  /** Empty if there are tokens. */
  private final String text;

  private final @Nullable List<String> tokens;
  private final List<Annotation> annotations;
  private final List<Field> fields;

  private Document(
      Place place,
      String text,
      @Nullable List<String> tokens,
      List<Annotation> annotations,
      List<Field> fields) {
    this.place = place;
    this.text = text;
    this.tokens = tokens;
    this.annotations = annotations;
    this.fields = fields;
  }

  /** A text without annotations. */
  public static Document ofText(String text) {
    return new Document(GIVEN, requireNonNull(text, "text"), null, List.of(), List.of());
  }

  /** The same, with what {@link #origin} is to say. */
  public static Document ofText(String text, String origin) {
    return ofText(text).withOrigin(origin);
  }

  /** A tokenised sentence without annotations. */
  public static Document ofTokens(List<String> tokens) {
    return new Document(GIVEN, "", List.copyOf(tokens), List.of(), List.of());
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Document fromJson(Json json) {
    Document content =
        json.tokens != null
            ? ofTokens(json.tokens)
            : ofText(requireNonNull(json.text, "text or tokens"));
    return content
        .at(new Place(requireNonNullElse(json.origin, GIVEN.origin), json.id, json.fileName, false))
        .withFields(requireNonNullElse(json.fields, List.of()))
        .annotated(requireNonNullElse(json.annotations, List.<Annotation>of()).stream());
  }

  @JsonValue
  Json toJson() {
    return new Json(
        place.id,
        place.origin,
        place.fileName,
        tokens == null ? text : null,
        tokens,
        annotations,
        fields.isEmpty() ? null : fields);
  }

  /** The text, or the tokens joined by spaces. */
  public String text() {
    return tokens == null ? text : String.join(" ", tokens);
  }

  /** The part of the text, or the tokens joined by spaces, that an annotation covers. */
  public String text(Annotation annotation) {
    return tokens == null
        ? text.substring(annotation.start(), annotation.end())
        : String.join(" ", tokens.subList(annotation.start(), annotation.end()));
  }

  /** The tokens, or empty for a text. */
  public Optional<List<String>> tokens() {
    return Optional.ofNullable(tokens);
  }

  /** Ordered by start, then longest first. */
  public List<Annotation> annotations() {
    return annotations;
  }

  /** For each annotation, the index of the closest one around it, or -1. */
  public int[] parents() {
    return Parents.of(
        annotations.stream().map(each -> new Span(each.start(), each.end(), 0)).toList());
  }

  /** Turns the offsets of its annotations into a unit. Those of tokens stay. */
  public IntUnaryOperator offsetsIn(OffsetUnit unit) {
    return tokens == null ? unit.fromUtf16(text) : IntUnaryOperator.identity();
  }

  /** All members of its JSON object or cells of its row, the text included; else none. */
  public List<Field> fields() {
    return fields;
  }

  /** What its file calls it, if anything. */
  public Optional<String> id() {
    return Optional.ofNullable(place.id);
  }

  /** Its place, for messages, such as {@code dev.jsonl, line 7}. */
  public String origin() {
    return place.origin;
  }

  /** If it is a whole file: its path below the folder that was read, without the extension. */
  public Optional<String> fileName() {
    return Optional.ofNullable(place.fileName);
  }

  /** Whether it is a whole file that starts with a byte-order mark, which its text lacks. */
  public boolean hasByteOrderMark() {
    return place.hasMark;
  }

  /** Roughly how many characters it holds, with its fields. It is for sizing batches. */
  public long size() {
    return fields.isEmpty()
        ? text().length()
        : fields.stream().mapToLong(field -> field.name.length() + field.value.length()).sum();
  }

  /** A copy with another {@link #id}. */
  public Document withId(@Nullable String id) {
    return at(new Place(place.origin, id, place.fileName, place.hasMark));
  }

  /** A copy with another {@link #origin}. */
  public Document withOrigin(String origin) {
    return at(new Place(requireNonNull(origin, "origin"), place.id, place.fileName, place.hasMark));
  }

  /** A copy with another {@link #fileName}. */
  public Document withFileName(@Nullable String fileName) {
    return at(new Place(place.origin, place.id, fileName, place.hasMark));
  }

  /** A copy with another answer to {@link #hasByteOrderMark}. */
  public Document withByteOrderMark(boolean hasMark) {
    return at(new Place(place.origin, place.id, place.fileName, hasMark));
  }

  /** A copy with other {@link #fields}. */
  public Document withFields(List<Field> others) {
    return new Document(place, text, tokens, annotations, List.copyOf(others));
  }

  /** A copy with another text, also in each field that held the old one, and no annotations. */
  public Document withText(String other) {
    List<Field> changed =
        fields.stream()
            .map(
                field ->
                    tokens == null && !field.name.equals("id") && field.value.equals(text)
                        ? new Field(field.name, other, null, field.isText)
                        : field)
            .toList();
    return new Document(place, other, null, List.of(), tokens == null ? changed : List.of());
  }

  /**
   * A copy with other annotations.
   *
   * @throws IllegalArgumentException if one is empty or ends beyond the document, or they nest more
   *     than 1,000 deep
   */
  public Document withAnnotations(List<Annotation> others) {
    Document annotated = annotated(others.stream());
    Queue<Integer> openEnds = new PriorityQueue<>();
    for (Annotation annotation : annotated.annotations) {
      while (!openEnds.isEmpty() && openEnds.element() <= annotation.start()) {
        openEnds.remove();
      }
      openEnds.add(annotation.end());
      if (annotation.length() == 0) {
        throw invalid("the annotation at " + annotation.start() + " is empty");
      }
      if (openEnds.size() > DEEPEST) {
        throw invalid("its mentions nest or overlap more than " + DEEPEST + " deep, the limit");
      }
    }
    return annotated;
  }

  /**
   * A copy with a model's mentions, and their scores, as its annotations. They must come from this
   * document's {@link #tokens} if it has them, and else from its {@link #text()}.
   */
  public Document withMentions(List<Mention> mentions) {
    return annotated(mentions.stream().map(Annotation::of));
  }

  /**
   * A copy with what a recognizer finds in it. For many short documents it is faster to call {@link
   * Recognizer#recognizeAll(List)} and then {@link #withMentions}.
   */
  public Document recognizedBy(Recognizer recognizer) {
    return withMentions(
        tokens == null ? recognizer.recognize(text) : recognizer.recognizeWords(tokens));
  }

  /** A copy with only the annotations that have one of these labels. */
  public Document withLabels(Collection<String> labels) {
    return annotated(annotations.stream().filter(each -> labels.contains(each.label())));
  }

  /** A copy without the annotations that have a parent. Those that cross each other stay. */
  public Document outermost() {
    int[] parents = parents();
    return annotated(
        IntStream.range(0, parents.length)
            .filter(i -> parents[i] == Parents.NONE)
            .mapToObj(annotations::get));
  }

  /** This document as a text. Tokens are joined by spaces, and lose their fields. */
  public Document asText() {
    if (tokens == null) {
      return this;
    }
    int[] starts = tokenStarts();
    return withText(text())
        .annotated(
            annotations.stream()
                .map(each -> each.at(starts[each.start()], starts[each.end()] - 1)));
  }

  /** Where each token starts in {@link #text()}, and where one more would. */
  public int[] tokenStarts() {
    List<String> all = tokens().orElse(List.of());
    int[] starts = new int[all.size() + 1];
    for (int i = 0; i < all.size(); i++) {
      starts[i + 1] = starts[i] + all.get(i).length() + 1;
    }
    return starts;
  }

  /**
   * The text with each annotation replaced by its label. Annotations that nest or cross are
   * replaced as one. A model misses some names, so the result is not certain to be anonymous.
   */
  public String redacted() {
    return Redaction.withLabels(this);
  }

  /**
   * Like {@link #redacted}, with a pseudonym such as {@code PERSON_1}, the same for the same words.
   */
  public String pseudonymised() {
    return Redaction.withPseudonyms(this);
  }

  /**
   * Whether the two can be scored against each other. Accents and line ends may be saved
   * differently, and tokens say the same as any text that they spell.
   */
  public boolean saysTheSameAs(Document other) {
    return Comparison.between(this, other).isPresent();
  }

  @Override
  public String toString() {
    return "Document[" + Printable.quote(text()) + ", " + annotations + "]";
  }

  private Document at(Place other) {
    return new Document(other, text, tokens, annotations, fields);
  }

  private Document annotated(Stream<Annotation> others) {
    // The sort is stable, so equal ranges keep the order of their source, which is outer first.
    List<Annotation> sorted = others.sorted(Annotation.OUTER_FIRST).toList();
    int length = tokens == null ? text.length() : tokens.size();
    int end = sorted.stream().mapToInt(Annotation::end).max().orElse(0);
    if (end > length) {
      throw invalid("an annotation ends at " + end + ", but the document ends at " + length);
    }
    return new Document(place, text, tokens, sorted, fields);
  }

  private IllegalArgumentException invalid(String problem) {
    return new IllegalArgumentException(origin() + ": " + problem);
  }
}
