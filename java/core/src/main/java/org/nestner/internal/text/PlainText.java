package org.nestner.internal.text;

import org.nestner.SentenceSplitting;

/** A text with its typography folded and its wrapped lines joined, and the way back to it. */
public final class PlainText {
  private final EditedText folded;
  private final EditedText unwrapped;

  public PlainText(String original, SentenceSplitting mode, Lexicon lexicon) {
    folded = Typography.fold(original);
    unwrapped = Unwrapping.of(folded.text(), mode, lexicon);
  }

  public String text() {
    return unwrapped.text();
  }

  public int originalStart(int start) {
    return folded.originalStart(unwrapped.originalStart(start));
  }

  public int originalEnd(int end) {
    return folded.originalEnd(unwrapped.originalEnd(end));
  }

  Sentence restore(Sentence sentence) {
    return folded.restore(unwrapped.restore(sentence));
  }
}
