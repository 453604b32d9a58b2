package org.nestner.corpus;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.nestner.Mention;
import org.nestner.Recognizer;
import org.nestner.corpus.internal.Content;
import org.nestner.corpus.internal.Mark;
import org.nestner.corpus.internal.Nesting;
import org.nestner.corpus.internal.StoredAnnotation;
import org.nestner.corpus.internal.StoredDocument;
import org.nestner.corpus.internal.write.Redaction;
import org.nestner.internal.nesting.Parents;
import org.nestner.io.internal.Printable;

/**
 * A text, or one sentence that is already split into tokens, with its annotations. Immutable.
 *
 * <p>One that was read from JSON Lines also keeps the other members of its line, and they are
 * written back.
 */
public final class Document {
  private static final StoredDocument.Source MADE_BY_CALLER =
      new StoredDocument.Source("a given document", null, null);

  private final StoredDocument stored;

  Document(StoredDocument stored) {
    this.stored = stored;
  }

  /** A text without annotations. */
  public static Document ofText(String text) {
    return of(new Content.Text(requireNonNull(text, "text")));
  }

  /** The same, with what {@link #origin} is to say. */
  public static Document ofText(String text, String origin) {
    StoredDocument.Source source =
        new StoredDocument.Source(requireNonNull(origin, "origin"), null, null);
    return new Document(StoredDocument.of(source, ofText(text).stored.content(), List.of()));
  }

  /** A tokenised sentence without annotations. */
  public static Document ofTokens(List<String> tokens) {
    return of(new Content.Tokens(List.copyOf(tokens)));
  }

  /** The text, or the tokens joined by spaces. */
  public String text() {
    return stored.content().joined();
  }

  /** The part of the text, or the tokens joined by spaces, that an annotation covers. */
  public String text(Annotation annotation) {
    return stored.content().excerpt(annotation.start(), annotation.end());
  }

  /** The tokens, or empty for a text. */
  public Optional<List<String>> tokens() {
    return stored.content() instanceof Content.Tokens sentence
        ? Optional.of(Collections.unmodifiableList(sentence.tokens()))
        : Optional.empty();
  }

  /** Ordered by start, then longest first. */
  public List<Annotation> annotations() {
    return stored.annotations().stream()
        .map(each -> new Annotation(each.start(), each.end(), each.label()))
        .toList();
  }

  /** What its file calls it, if anything. */
  public Optional<String> id() {
    return Optional.ofNullable(stored.source().id());
  }

  /** Its place, for messages, such as {@code dev.jsonl, line 7}. */
  public String origin() {
    return stored.origin();
  }

  /**
   * Roughly how many characters it holds, with the other members of its line. It is for sizing
   * batches.
   */
  public long size() {
    return stored.fields().isEmpty()
        ? text().length()
        : stored.fields().stream().mapToLong(field -> field.source().length()).sum();
  }

  /**
   * A copy with other annotations.
   *
   * @throws IllegalArgumentException if one is empty or ends beyond the document, or they nest more
   *     than 1,000 deep
   */
  public Document withAnnotations(List<Annotation> annotations) {
    for (Annotation annotation : annotations) {
      if (annotation.start() == annotation.end()) {
        throw new IllegalArgumentException(origin() + ": " + annotation + " is empty");
      }
    }
    List<Mark> marks =
        annotations.stream()
            .map(each -> Mark.of(StoredAnnotation.read(each.start(), each.end(), each.label())))
            .toList();
    StoredDocument marked = stored.marked(marks);
    Optional<String> problem = Nesting.problem(marked.annotations());
    if (problem.isPresent()) {
      throw new IllegalArgumentException(origin() + ": " + problem.get());
    }
    return checked(marked);
  }

  /**
   * A copy with a model's mentions, and their scores, as its annotations. They must come from this
   * document's {@link #tokens} if it has them, and else from its {@link #text()}.
   */
  public Document withMentions(List<Mention> mentions) {
    return checked(stored.with(mentions));
  }

  /**
   * A copy with what a recognizer finds in it. For many short documents it is faster to call {@link
   * Recognizer#recognizeAll(List)} and then {@link #withMentions}.
   */
  public Document recognizedBy(Recognizer recognizer) {
    return withMentions(
        tokens().map(recognizer::recognizeWords).orElseGet(() -> recognizer.recognize(text())));
  }

  /** A copy with only the annotations that have one of these labels. */
  public Document withLabels(Collection<String> labels) {
    return new Document(
        stored.marked(
            stored.marks().stream()
                .filter(mark -> labels.contains(mark.annotation().label()))
                .toList()));
  }

  /** A copy without the annotations that have a parent. Those that cross each other stay. */
  public Document outermost() {
    int[] parents = stored.parents();
    return new Document(
        stored.marked(
            IntStream.range(0, parents.length)
                .filter(i -> parents[i] == Parents.NONE)
                .mapToObj(stored.marks()::get)
                .toList()));
  }

  /**
   * The text with each annotation replaced by its label. Annotations that nest or cross are
   * replaced as one. A model misses some names, so the result is not certain to be anonymous.
   */
  public String redacted() {
    return Redaction.withLabels(stored);
  }

  /**
   * Like {@link #redacted}, with a pseudonym such as {@code PERSON_1}, the same for the same words.
   */
  public String pseudonymised() {
    return Redaction.withPseudonyms(stored);
  }

  /**
   * Whether the two can be scored against each other. Accents and line ends may be saved
   * differently, and tokens say the same as any text that they spell.
   */
  public boolean saysTheSameAs(Document other) {
    return Comparison.between(stored, other.stored).isPresent();
  }

  @Override
  public String toString() {
    return "Document[" + Printable.quote(text()) + ", " + annotations() + "]";
  }

  StoredDocument stored() {
    return stored;
  }

  private static Document of(Content content) {
    return new Document(StoredDocument.of(MADE_BY_CALLER, content, List.of()));
  }

  private Document checked(StoredDocument marked) {
    int length = tokens().map(List::size).orElseGet(() -> text().length());
    for (Mark mark : marked.marks()) {
      if (mark.annotation().end() > length) {
        throw new IllegalArgumentException(
            "%s: an annotation ends at %s, but the document ends at %s"
                .formatted(origin(), mark.annotation().end(), length));
      }
    }
    return new Document(marked);
  }
}
