package org.nestner.internal.engine;

import java.util.ArrayList;
import java.util.List;
import org.nestner.internal.nesting.Candidate;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.network.Window;
import org.nestner.internal.text.Sentence;

/** One window of a sentence on its way through the network, and the mentions kept from it. */
final class Reading {
  /** A mention, at the caller's own offsets. */
  record Kept(Span span, float score, int pass) {}

  /** More characters than nearly any word has. */
  private static final int LONG_WORD = 16;

  private final Sentence sentence;
  private final Window window;
  private final int length;
  private final List<List<Kept>> bySelection = new ArrayList<>(1);

  Reading(Sentence sentence, Window window) {
    this.sentence = sentence;
    this.window = window;
    long characters = 0;
    for (String word : words()) {
      characters += word.length();
    }
    this.length = (int) Math.max(window.length(), characters / LONG_WORD);
  }

  /**
   * Its share of a batch, in words. Very long words count as several, since they have many pieces.
   */
  int length() {
    return length;
  }

  List<String> words() {
    return sentence.words().subList(window.from(), window.to());
  }

  List<Kept> kept(int selection) {
    return bySelection.get(selection);
  }

  void select(List<Candidate> candidates, List<Selection> selections) {
    for (Selection selection : selections) {
      bySelection.add(select(candidates, selection));
    }
  }

  private List<Kept> select(List<Candidate> candidates, Selection selection) {
    List<Kept> kept = new ArrayList<>();
    for (Candidate candidate : candidates) {
      Span span = candidate.span();
      if (window.owns(span) && selection.accepts().test(candidate)) {
        keep(span, candidate.score(), candidate.pass(selection.leading()), kept);
      }
    }
    return kept;
  }

  private void keep(Span span, float score, int pass, List<Kept> kept) {
    int first = window.from() + span.start();
    int last = window.from() + span.end() - 1;
    while (first <= last && isBlank(first)) {
      first++;
    }
    while (first <= last && isBlank(last)) {
      last--;
    }
    if (first <= last) {
      Span placed = new Span(sentence.starts()[first], sentence.ends()[last], span.label());
      kept.add(new Kept(placed, score, pass));
    }
  }

  /** A network may read white space as a word, but no mention starts or ends with it. */
  private boolean isBlank(int word) {
    return sentence.starts()[word] == sentence.ends()[word];
  }
}
