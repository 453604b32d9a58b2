package org.nestner.internal.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.nestner.ModelException;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.network.embed.SpellingConfig;
import org.nestner.internal.network.span.Candidates;
import org.nestner.internal.network.span.SpanClasses;
import org.nestner.internal.network.span.SpanConfig;
import org.nestner.internal.network.span.SpanDecoder;

class SpanDecodingTest {
  private static final float NO = -9;
  private static final SpanConfig CONFIG =
      new SpanConfig(List.of(), 1, 1, 1, 8, new SpanClasses(2, List.of(List.of(0, 1))), 0.4);

  private static List<String> candidates(float[] scores, int longest, int... lengths) {
    Candidates all =
        Candidates.of(
            new Matrix(scores.length / 3, 3, scores), Sequences.ofLengths(lengths), longest);
    return IntStream.range(0, all.count()).mapToObj(i -> all.first(i) + "-" + all.last(i)).toList();
  }

  /** Each row is a first word, a last word, and the probabilities of the four classes. */
  private static List<ScoredSpan> decode(Options options, double[]... rows) {
    Candidates candidates = new Candidates();
    Matrix scores = Matrix.zeros(rows.length, 4);
    for (int row = 0; row < rows.length; row++) {
      candidates.add((int) rows[row][0], (int) rows[row][1]);
      // The boundaries are certain, so the classifier's probability of a mention is squared here.
      double mention = 1 - rows[row][2];
      scores.values()[4 * row] = (float) Math.log(1 - mention * mention);
      for (int i = 1; i < 4; i++) {
        scores.values()[4 * row + i] = (float) Math.log(rows[row][2 + i] * mention + 1e-12);
      }
    }
    SpanDecoder decoder = new SpanDecoder(CONFIG, options);
    decoder.add(candidates, 0, scores);
    return decoder.mentions(Sequences.ofLengths(9)).get(0);
  }

  private static List<String> names(List<ScoredSpan> spans) {
    return spans.stream()
        .map(ScoredSpan::span)
        .sorted()
        .map(span -> span.start() + "-" + span.end() + ":" + span.label())
        .toList();
  }

  @Test
  void candidatesStayInTheirSentenceUnderTheLimitAndOffWordsOutsideMentions() {
    assertThat(candidates(new float[12], 2, 3, 1))
        .containsExactly("0-0", "0-1", "1-1", "1-2", "2-2", "3-3");
    assertThat(candidates(new float[] {0, NO, 0, NO, 0, 0, NO, NO, NO, 0, 0, 0}, 8, 4))
        .containsExactly("0-1", "3-3");
  }

  @Test
  void onlyOneOfTwoDoubtfulReadingsIsKeptUnlessThePolicyIsUnion() {
    double[][] rows = {
      {0, 1, 0.55, 0.45, 0, 0}, {0, 2, 0.52, 0.48, 0, 0}, {2, 2, 0.58, 0, 0.42, 0},
      {2, 3, 0.57, 0, 0.43, 0}, {5, 5, 0.8, 0.2, 0, 0}, {7, 7, 0.1, 0.9, 0, 0}
    };

    assertThat(names(decode(Options.defaults(), rows))).containsExactly("0-3:0", "2-3:1", "7-8:0");
    assertThat(decode(Options.defaults().policy(Policy.UNION), rows)).hasSize(6);
    assertThat(names(decode(Options.defaults().policy(Policy.INTERSECTION), rows)))
        .containsExactly("7-8:0");
  }

  @Test
  void labelsProbabilityCountsEverySetThatHoldsIt() {
    List<ScoredSpan> spans =
        decode(Options.defaults().alternatives(1), new double[] {0, 0, 0.1, 0.3, 0.1, 0.5});

    assertThat(names(spans)).containsExactly("0-1:0", "0-1:1");
    assertThat(spans.get(0).score()).isCloseTo(0.8f, within(1e-6f));
    assertThat(spans.get(0).labelProbabilities().get(1)).isCloseTo(0.6f, within(1e-6f));
  }

  @Test
  void doubtfulWordInsideOutweighsASureClassifier() {
    Candidates joined =
        Candidates.of(
            new Matrix(3, 3, new float[] {9, NO, 9, NO, NO, -3, NO, 9, 9}),
            Sequences.ofLengths(3),
            8);
    SpanDecoder decoder = new SpanDecoder(CONFIG, Options.defaults());
    decoder.add(joined, 0, Matrix.row(new float[] {0, 5, 0, 0}));

    assertThat(joined.count()).isOne();
    assertThat(decoder.mentions(Sequences.ofLengths(3)).get(0)).isEmpty();
  }

  @Test
  void overflowIsAnErrorAndNotAnEmptyAnswer() {
    assertThatThrownBy(() -> candidates(new float[] {Float.NaN, 0, 0}, 1, 1))
        .isInstanceOf(ModelException.class);
    assertThatThrownBy(() -> decode(Options.defaults(), new double[] {0, 0, Double.NaN, 1, 1, 1}))
        .isInstanceOf(ModelException.class);
  }

  @Test
  void spellingsShareTheRowsOfWhatTheyHaveInCommon() {
    int[] rows = new SpellingConfig(1 << 20, 1).rowsOf(List.of("Walking", "walkers")).indices();

    assertThat(IntStream.range(0, 9).filter(i -> rows[i] == rows[9 + i])).containsExactly(2, 3, 4);
  }
}
