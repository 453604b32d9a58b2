package org.nestner.train.internal.torch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.nesting.Scheme;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.nesting.TagSet;
import org.nestner.testing.Trial;

class TorchCrfTest {
  private static final TagSet TAGS = new TagSet(Scheme.BIOES, 1);

  private final SplittableRandom random = new SplittableRandom(Trial.SEED);

  /** The larger spread puts paths further apart than a float's exponent reaches. */
  @ParameterizedTest
  @ValueSource(doubles = {1, 80})
  void lossIsThatOfSummingOverEveryWellFormedPath(double spread) {
    Torch.load();
    int size = TAGS.size();
    Matrix moves = random(size, size, 1);
    float[] start = random(1, size, 1).values();
    float[] end = random(1, size, 1).values();
    Parameters parameters = new Parameters();
    parameters.add("crf.transitions", moves.values(), size, size);
    parameters.add("crf.start", start, size);
    parameters.add("crf.end", end, size);
    CrfScores scores = TAGS.constrain(moves, start, end);
    List<Matrix> sentences = List.of(random(1, size, spread), random(4, size, spread));
    int[] gold = TAGS.encode(List.of(new Span(1, 3, 0)), 5);

    Tensor emissions = Torch.of(Matrix.stack(sentences)).requires_grad_(true);
    Tensor loss =
        new TorchCrf(TAGS)
            .loss(parameters, emissions, gold, new Padding(Sequences.ofLengths(1, 4)));
    loss.backward();

    double expected =
        loss(scores, sentences.get(0), Arrays.copyOf(gold, 1))
            + loss(scores, sentences.get(1), Arrays.copyOfRange(gold, 1, 5));
    assertThat(loss.item_double()).isCloseTo(expected, within(1e-5 * spread));
    float[] gradient = Torch.values(emissions.grad());
    int firstOfLonger = size;
    assertThat((double) gradient[firstOfLonger])
        .as("the gradient of a tag that is not gold is its marginal")
        .isCloseTo(marginalOfStartingOutside(scores, sentences.get(1)), within(1e-5));
  }

  private Matrix random(int rows, int columns, double spread) {
    Matrix matrix = Matrix.zeros(rows, columns);
    for (int i = 0; i < matrix.values().length; i++) {
      matrix.values()[i] = (float) random.nextDouble(-spread, spread);
    }
    return matrix;
  }

  private static double loss(CrfScores scores, Matrix emissions, int[] gold) {
    return Math.log(odds(scores, emissions)) - score(scores, emissions, gold);
  }

  private static double marginalOfStartingOutside(CrfScores scores, Matrix emissions) {
    return odds(scores, emissions, 0) / odds(scores, emissions);
  }

  /** The sum over all paths that begin with the given tags. */
  private static double odds(CrfScores scores, Matrix emissions, int... beginning) {
    if (beginning.length == emissions.rows()) {
      return Math.exp(score(scores, emissions, beginning));
    }
    return IntStream.range(0, TAGS.size())
        .mapToObj(tag -> IntStream.concat(IntStream.of(beginning), IntStream.of(tag)).toArray())
        .mapToDouble(longer -> odds(scores, emissions, longer))
        .sum();
  }

  private static double score(CrfScores scores, Matrix emissions, int[] path) {
    double score = (double) scores.start()[path[0]] + scores.end()[path[path.length - 1]];
    for (int i = 0; i < path.length; i++) {
      score += emissions.get(i, path[i]);
      score += i > 0 ? scores.transitions().get(path[i - 1], path[i]) : 0;
    }
    return score;
  }
}
