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

  private final Sentence sentence;
  private final Window window;
  private final List<Kept> kept = new ArrayList<>();

  Reading(Sentence sentence, Window window) {
    this.sentence = sentence;
    this.window = window;
  }

  int length() {
    return window.length();
  }

  List<String> words() {
    return sentence.words().subList(window.from(), window.to());
  }

  List<Kept> kept() {
    return kept;
  }

  void select(List<Candidate> candidates, Selection selection) {
    for (Candidate candidate : candidates) {
      Span span = candidate.span();
      if (window.owns(span) && selection.accepts().test(candidate)) {
        int start = sentence.starts()[window.from() + span.start()];
        int end = sentence.ends()[window.from() + span.end() - 1];
        int pass = candidate.pass(selection.leading());
        kept.add(new Kept(new Span(start, end, span.label()), candidate.score(), pass));
      }
    }
  }
}
