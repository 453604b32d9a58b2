package org.nestner.redact.internal.find;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.nestner.redact.Span;
import org.nestner.redact.internal.text.German;
import org.nestner.redact.internal.text.Labels;
import org.nestner.redact.internal.text.Words;
import org.nestner.redact.internal.text.Words.Word;

/**
 * Adds up, word by word, what the bundled models say about one text. The sum decides which words
 * are hidden, and the most probable spans give them their edges and labels.
 */
final class Votes {
  /** Two readings of the same words cannot both be more probable. */
  private static final float BEYOND_RIVALRY = 0.5f;

  private final String text;
  private final List<Word> words;
  private final List<Span> personal = new ArrayList<>();
  private final List<Span> english = new ArrayList<>();
  private final float[] ofPersonal;
  private final float[] ofEnglish;
  private final BitSet taken = new BitSet();

  /** The English models take these for names only because they do not know them. */
  private final BitSet ordinaryGerman = new BitSet();

  /** {@code german} holds the indices of the words that stand in German. */
  Votes(String text, List<Word> words, BitSet german) {
    german.stream()
        .filter(i -> i == 0 || !Words.TITLES.contains(words.get(i - 1).key()))
        .filter(i -> German.isOrdinary(words.get(i).key()))
        .forEach(ordinaryGerman::set);
    this.text = text;
    this.words = words;
    ofPersonal = new float[words.size()];
    ofEnglish = new float[words.size()];
  }

  /** Its spans are rival readings, so their probabilities add up. */
  void addPersonal(Span span) {
    boolean mayBeOrdinary =
        span.score() > BEYOND_RIVALRY
            && (span.label().equals(Labels.SECRET) || Words.countDigits(span.in(text)) > 0);
    for (int i = firstWord(span); isIn(i, span); i++) {
      ofPersonal[i] += mayBeOrdinary || !ordinaryGerman.get(i) ? span.score() : 0;
    }
    personal.addAll(Edges.cells(text, span, true));
  }

  /** Its spans nest, so the best counts. */
  void addEnglish(Span span) {
    boolean ordinary = true;
    for (int i = firstWord(span); isIn(i, span); i++) {
      ordinary &= Words.isOrdinary(words.get(i).key());
    }
    float share = ordinary ? OperatingPoint.ENGLISH_IF_ORDINARY : OperatingPoint.ENGLISH;
    for (int i = firstWord(span); isIn(i, span); i++) {
      ofEnglish[i] = ordinaryGerman.get(i) ? 0 : Math.max(ofEnglish[i], share * span.score());
    }
    english.addAll(Edges.cells(text, span, false));
  }

  /**
   * Sorts the spans into those to hide and those to doubt. Their scores become their support.
   *
   * @param exempt positions that are never hidden
   */
  void count(BitSet exempt, Consumer<Span> accepted, Consumer<Span> doubtful) {
    for (int i = 0; !exempt.isEmpty() && i < words.size(); i++) {
      taken.set(i, exempt.get(words.get(i).start()));
    }
    personal.sort(Comparator.comparingDouble(span -> -span.score()));
    // Those of english stay in their order, in which an outer name comes before its parts.
    List<Span> ranked = new ArrayList<>(personal);
    Set<List<Integer>> people = new HashSet<>();
    personal.stream()
        .filter(span -> span.label().equals(Labels.PERSON) && span.score() >= OperatingPoint.PERSON)
        .forEach(span -> people.add(List.of(span.start(), span.end())));
    english.forEach(span -> ranked.add(unlessNamesake(span, people)));
    ranked.sort(Comparator.comparingInt(this::rank));
    ranked.forEach(span -> take(span, OperatingPoint.HIDE, accepted));
    ranked.forEach(span -> take(span, OperatingPoint.DOUBT, doubtful));
  }

  /** Buildings bear people's names, so english may take for one what personal knows as a person. */
  private static Span unlessNamesake(Span span, Set<List<Integer>> people) {
    return span.label().equals("FAC") && people.contains(List.of(span.start(), span.end()))
        ? new Span(span.start(), span.end(), Labels.PERSON, span.score())
        : span;
  }

  /** Only english can tell a name on a wrapped line from two names in a list. */
  private int rank(Span span) {
    if (span.score() <= BEYOND_RIVALRY) {
      return 2;
    }
    return span.label().equals(Labels.PERSON) && span.in(text).contains("\n") ? 0 : 1;
  }

  /** Gives each run of a span's words that has enough support, and that no other span has taken. */
  private void take(Span span, float least, Consumer<Span> runs) {
    int first = firstWord(span);
    for (int from = first, to; isIn(from, span); from = to + 1) {
      float support = 1;
      for (to = from; isIn(to, span) && !taken.get(to) && support(to) >= least; to++) {
        support = Math.min(support, support(to));
      }
      if (to > from && !isMereLink(span, from, to)) {
        taken.set(from, to);
        boolean hasSigns = span.score() > BEYOND_RIVALRY || span.label().equals(Labels.SECRET);
        int start = hasSigns && from == first ? span.start() : words.get(from).start();
        int end = hasSigns && !isIn(to, span) ? span.end() : words.get(to - 1).end();
        runs.accept(new Span(start, end, span.label(), support));
      }
    }
  }

  /** Whether a doubtful name adds only a word such as "of" between two that are taken already. */
  private boolean isMereLink(Span span, int from, int to) {
    return span.score() <= BEYOND_RIVALRY
        && span.label().equals(Labels.ORG)
        && to == from + 1
        && from > firstWord(span)
        && isIn(to, span)
        && Character.isLowerCase(text.charAt(words.get(from).start()))
        && Words.isOrdinary(words.get(from).key());
  }

  private float support(int word) {
    return ofPersonal[word] + ofEnglish[word];
  }

  private int firstWord(Span span) {
    return Words.firstEndingAfter(words, span.start());
  }

  private boolean isIn(int word, Span span) {
    return word < words.size() && words.get(word).start() < span.end();
  }
}
