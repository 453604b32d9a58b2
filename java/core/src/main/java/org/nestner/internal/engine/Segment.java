package org.nestner.internal.engine;

import java.util.List;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.network.ScoredSpan;
import org.nestner.internal.network.Window;
import org.nestner.internal.text.Input;
import org.nestner.internal.text.Sentence;

/** What a network reads as one sequence: a sentence, or one window of a long one. */
final class Segment {
  /** More characters than nearly any word has. */
  private static final int LONG_WORD = 16;

  private final Sentence sentence;
  private final Window window;
  private final List<String> words;
  private final int length;
  private List<ScoredSpan> spans = List.of();

  Segment(Sentence sentence, Window window) {
    this.sentence = sentence;
    this.window = window;
    words =
        window.length() == sentence.length()
            ? sentence.words()
            : sentence.words().subList(window.from(), window.to());
    long characters = 0;
    for (String word : words) {
      characters += word.length();
    }
    length = (int) Math.max(window.length(), characters / LONG_WORD);
  }

  /**
   * Its share of a batch, in words. Very long words count as several, since they have many pieces.
   */
  int length() {
    return length;
  }

  List<String> words() {
    return words;
  }

  void setSpans(List<ScoredSpan> found) {
    spans = found;
  }

  /** Adds the spans that its window owns to a list, at the caller's offsets. */
  void place(Input input, List<ScoredSpan> placed) {
    for (ScoredSpan found : spans) {
      int first = window.from() + found.span().start();
      int last = window.from() + found.span().end() - 1;
      while (first <= last && isBlank(first)) {
        first++;
      }
      while (first <= last && isBlank(last)) {
        last--;
      }
      if (first <= last && window.owns(found.span())) {
        Span span =
            new Span(
                input.start(sentence.starts()[first]),
                input.end(sentence.ends()[last]),
                found.span().label());
        placed.add(new ScoredSpan(span, found.score(), found.pass(), found.labelProbabilities()));
      }
    }
  }

  /** A network may read white space as a word, but no mention starts or ends with it. */
  private boolean isBlank(int word) {
    return sentence.starts()[word] == sentence.ends()[word];
  }
}
