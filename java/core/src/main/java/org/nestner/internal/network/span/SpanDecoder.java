package org.nestner.internal.network.span;

import java.util.ArrayList;
import java.util.List;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.nesting.Overflow;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.network.ScoredSpan;

/** Chooses the mentions among a batch's classified candidates. */
public final class SpanDecoder {
  /** Under the union policy, a span is kept if it is a mention with this probability. */
  private static final float FOR_RECALL = 0.15f;

  /** A span that is so surely a mention is kept, however doubtful its label. */
  private static final float SURE = 0.85f;

  /** Two readings of one mention cannot both be more probable than this. */
  private static final float BEYOND_RIVALRY = 0.5f;

  /** A class whose score is this far below the best adds nothing to a float. */
  private static final float NEGLIGIBLE = -17;

  /** A candidate that passed the threshold, with its most probable class. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Likely(int first, int last, int number, float[] probabilities)
      implements Comparable<Likely> {
    float ofMention() {
      return 1 - probabilities[SpanClasses.NO_MENTION];
    }

    /** Whether they cross, or overlap with the same class. */
    boolean rivals(Likely other) {
      boolean nest = (long) (first - other.first) * (last - other.last) <= 0;
      return first <= other.last && other.first <= last && (!nest || number == other.number);
    }

    @Override
    public int compareTo(Likely other) {
      return Float.compare(other.ofMention(), ofMention());
    }
  }

  private final SpanClasses classes;
  private final float mentionThreshold;
  private final float classThreshold;
  private final boolean keepsRivals;
  private final boolean withAlternatives;
  private final List<Likely> likely = new ArrayList<>();

  public SpanDecoder(SpanConfig config, Options options) {
    Policy policy = options.policy().orElse(Policy.PROBABILITY);
    classes = config.classes();
    keepsRivals = policy == Policy.UNION;
    mentionThreshold = keepsRivals ? FOR_RECALL : SURE;
    classThreshold = policy == Policy.INTERSECTION ? SURE : (float) config.threshold();
    withAlternatives = options.alternatives() > 0;
  }

  /** Takes the class scores of the candidates from {@code from} on. They must come in order. */
  public void add(Candidates candidates, int from, Matrix scores) {
    float[] probabilities = new float[scores.columns()];
    for (int row = 0; row < scores.rows(); row++) {
      int best = softmax(scores.values(), row * probabilities.length, probabilities);
      temper(probabilities, candidates.boundaryProbability(from + row));
      float ofMention = 1 - probabilities[SpanClasses.NO_MENTION];
      if (ofMention >= mentionThreshold || probabilities[best] >= classThreshold) {
        likely.add(
            new Likely(
                candidates.first(from + row),
                candidates.last(from + row),
                best,
                probabilities.clone()));
      }
    }
  }

  /** The mentions of each sentence. */
  public List<List<ScoredSpan>> mentions(Sequences sentences) {
    List<List<ScoredSpan>> all = new ArrayList<>(sentences.count());
    for (int sentence = 0, from = 0; sentence < sentences.count(); sentence++) {
      int to = from;
      while (to < likely.size() && likely.get(to).first() < sentences.end(sentence)) {
        to++;
      }
      all.add(choose(likely.subList(from, to), sentences.start(sentence)));
      from = to;
    }
    return all;
  }

  private List<ScoredSpan> choose(List<Likely> ofSentence, int firstRow) {
    List<ScoredSpan> spans = new ArrayList<>(ofSentence.size());
    List<Likely> kept = new ArrayList<>(ofSentence.size());
    ofSentence.sort(null);
    for (Likely next : ofSentence) {
      if (keepsRivals || next.ofMention() > BEYOND_RIVALRY || !hasRival(next, kept)) {
        kept.add(next);
        for (int label : classes.labelsOf(next.number())) {
          spans.add(
              new ScoredSpan(
                  new Span(next.first() - firstRow, next.last() + 1 - firstRow, label),
                  classes.probabilityOf(label, next.probabilities()),
                  1,
                  withAlternatives ? labelProbabilities(next) : List.of()));
        }
      }
    }
    return spans;
  }

  private static boolean hasRival(Likely span, List<Likely> kept) {
    for (Likely other : kept) {
      if (span.rivals(other)) {
        return true;
      }
    }
    return false;
  }

  private List<Float> labelProbabilities(Likely span) {
    List<Float> all = new ArrayList<>(classes.labels());
    for (int label = 0; label < classes.labels(); label++) {
      all.add(classes.probabilityOf(label, span.probabilities()));
    }
    return all;
  }

  /**
   * Makes the probability of a mention the geometric mean of the classifier's and the boundaries'.
   * The classifier sees little of a span's inside, and alone it may join two names of a list.
   */
  private static void temper(float[] probabilities, float ofBoundaries) {
    float ofMention = 0;
    for (int i = 1; i < probabilities.length; i++) {
      ofMention += probabilities[i];
    }
    float mean = (float) Math.sqrt(Math.min(1, ofMention) * ofBoundaries);
    for (int i = 1; i < probabilities.length && ofMention > 0; i++) {
      probabilities[i] *= mean / ofMention;
    }
    probabilities[SpanClasses.NO_MENTION] = 1 - mean;
  }

  /** Returns the most probable class that is a mention. */
  private static int softmax(float[] scores, int offset, float[] probabilities) {
    int best = 1;
    for (int i = 2; i < probabilities.length; i++) {
      best = scores[offset + i] > scores[offset + best] ? i : best;
    }
    float largest = Math.max(scores[offset + SpanClasses.NO_MENTION], scores[offset + best]);
    float total = 0;
    for (int i = 0; i < probabilities.length; i++) {
      float below = scores[offset + i] - largest;
      probabilities[i] = below < NEGLIGIBLE ? 0 : (float) Math.exp(below);
      total += probabilities[i];
    }
    Overflow.requireNumber(total);
    for (int i = 0; i < probabilities.length; i++) {
      probabilities[i] /= total;
    }
    return best;
  }
}
