package org.nestner.redact.internal.find;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.Words;
import org.nestner.redact.internal.text.Words.Word;

/** Adds up, word by word, what the bundled models say about one text. */
final class Votes {
  private final String text;
  private final List<Word> words;
  private final List<Span> candidates = new ArrayList<>();
  private final float[] ofPersonal;
  private final float[] ofEnglish;

  Votes(String text, List<Word> words) {
    this.text = text;
    this.words = words;
    ofPersonal = new float[words.size()];
    ofEnglish = new float[words.size()];
  }

  /** Its spans are rival readings, so their probabilities add up. */
  void addPersonal(Guess guess) {
    for (int i = firstWord(guess.span()); isIn(i, guess.span()); i++) {
      ofPersonal[i] += guess.probability();
    }
    guess.readings().forEach(reading -> candidates.addAll(Edges.cells(text, reading, true)));
  }

  /** Its spans nest, so the best counts. */
  void addEnglish(Guess guess) {
    Span span = guess.span();
    boolean ordinary = true;
    for (int i = firstWord(span); isIn(i, span); i++) {
      ordinary &= Words.isOrdinary(words.get(i).key());
    }
    float share = ordinary ? OperatingPoint.ENGLISH_IF_ORDINARY : OperatingPoint.ENGLISH;
    for (int i = firstWord(span); isIn(i, span); i++) {
      ofEnglish[i] = Math.max(ofEnglish[i], share * guess.probability());
    }
    guess.readings().forEach(reading -> candidates.addAll(Edges.cells(text, reading, false)));
  }

  /**
   * Sorts the candidates, the most probable first. Their scores become their support.
   *
   * @param exempt positions that are never hidden
   */
  void count(BitSet exempt, List<Span> accepted, List<Span> doubtful) {
    candidates.sort(Comparator.comparingDouble(span -> -span.score()));
    for (Span span : candidates) {
      int first = firstWord(span);
      for (int from = first, to; isIn(from, span); from = to) {
        boolean hides = hides(from, exempt);
        float least = 1;
        for (to = from; isIn(to, span) && hides(to, exempt) == hides; to++) {
          least = Math.min(least, ofPersonal[to] + ofEnglish[to]);
        }
        int start = from == first ? span.start() : words.get(from).start();
        int end = isIn(to, span) ? words.get(to - 1).end() : span.end();
        if (hides) {
          accepted.add(new Span(start, end, span.label(), least));
        } else if (from == first && !isIn(to, span) && !exempt.get(start)) {
          doubtful.add(new Span(start, end, span.label(), least));
        }
      }
    }
  }

  private boolean hides(int word, BitSet exempt) {
    return ofPersonal[word] + ofEnglish[word] >= OperatingPoint.HIDE
        && !exempt.get(words.get(word).start());
  }

  private int firstWord(Span span) {
    return Words.firstEndingAfter(words, span.start());
  }

  private boolean isIn(int word, Span span) {
    return word < words.size() && words.get(word).start() < span.end();
  }
}
