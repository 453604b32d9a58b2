package org.nestner.integrations.opennlp;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import opennlp.tools.namefind.TokenNameFinder;
import opennlp.tools.util.Span;
import org.nestner.Mention;
import org.nestner.Options;
import org.nestner.Recognizer;

/**
 * A recognizer in the place of OpenNLP's {@code NameFinderME}. A span's type is the mention's
 * label, such as {@code PERSON}. Thread-safe. The caller closes the recognizer.
 */
public final class NameFinder implements TokenNameFinder {
  private final Recognizer recognizer;
  private final Options options;

  /** Uses the default options. */
  public NameFinder(Recognizer recognizer) {
    this(recognizer, Options.defaults());
  }

  /** Uses these options, such as a choice of labels. */
  public NameFinder(Recognizer recognizer, Options options) {
    this.recognizer = requireNonNull(recognizer, "recognizer");
    this.options = requireNonNull(options, "options");
  }

  /** The outermost names of a sentence. None overlap, which OpenNLP's other classes require. */
  @Override
  public Span[] find(String[] tokens) {
    List<Span> outermost = new ArrayList<>();
    int end = 0;
    for (Span span : findNested(tokens)) {
      if (span.getStart() >= end) {
        outermost.add(span);
        end = span.getEnd();
      }
    }
    return outermost.toArray(Span[]::new);
  }

  /** All the names of a sentence, by start and then longest first. */
  public Span[] findNested(String[] tokens) {
    List<Mention> mentions = recognizer.recognizeWords(List.of(tokens), options);
    return mentions.stream()
        .map(mention -> new Span(mention.start(), mention.end(), mention.label(), mention.score()))
        .toArray(Span[]::new);
  }

  /** Does nothing, since no sentence depends on an earlier one. */
  @Override
  public void clearAdaptiveData() {}
}
