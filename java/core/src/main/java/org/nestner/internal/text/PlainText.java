package org.nestner.internal.text;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.nestner.SentenceSplitting;

/**
 * A text with its typography folded, its wrapped lines joined and its sentences cut, and the way
 * back to the original.
 */
public final class PlainText {
  private final SentenceSplitting mode;
  private final EditedText folded;
  private final EditedText unwrapped;
  private final BitSet cuts;

  public PlainText(String original, SentenceSplitting mode, Lexicon lexicon) {
    this.mode = mode;
    folded = Typography.fold(original);
    unwrapped = Unwrapping.of(folded.text(), mode, lexicon);
    cuts = SentenceCuts.inUnwrapped(unwrapped.text(), mode);
  }

  private PlainText(PlainText other, EditedText unwrapped) {
    mode = other.mode;
    folded = other.folded;
    this.unwrapped = unwrapped;
    cuts = SentenceCuts.inUnwrapped(unwrapped.text(), mode);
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

  /** This text and, where they differ, the ones that keep and drop every hyphen at a line's end. */
  List<PlainText> withAndWithoutHyphens() {
    List<PlainText> forms = new ArrayList<>(List.of(this));
    if (text().length() != folded.text().length()) {
      for (boolean keep : new boolean[] {true, false}) {
        EditedText other = Unwrapping.withHyphens(keep, folded.text(), mode);
        if (!other.text().equals(text())) {
          forms.add(new PlainText(this, other));
        }
      }
    }
    return forms;
  }

  /** The first end of a sentence from an offset on. */
  int nextCut(int from) {
    int cut = cuts.nextSetBit(from);
    return cut < 0 ? text().length() : cut;
  }

  /** The sentences between two cuts, at offsets of this text. */
  List<Sentence> sentences(Splitter splitter, int from, int to) {
    String text = text();
    List<Sentence> sentences = new ArrayList<>();
    for (int start = from, cut; start < to; start = cut) {
      cut = nextCut(start + 1);
      int end = cut;
      while (start < end && Spaces.isSpace(text.charAt(start))) {
        start++;
      }
      while (start < end && Spaces.isSpace(text.charAt(end - 1))) {
        end--;
      }
      if (start < end) {
        splitter.sentence(text, start, end).ifPresent(sentences::add);
      }
    }
    return sentences;
  }

  Sentence restore(Sentence sentence) {
    return folded.restore(unwrapped.restore(sentence));
  }
}
