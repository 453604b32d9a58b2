package org.nestner.train.internal.torch;

import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.ScalarType;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.ejml.PlainCrf;
import org.nestner.internal.nesting.TagSet;

/** A linear-chain CRF over the well-formed tag sequences. */
public final class TorchCrf {
  static final String PREFIX = "crf.";

  /** Stands in for negative infinity, whose gradients would be NaN. */
  private static final double FORBIDDEN = -1e4;

  private final TagSet tags;
  private final CrfScores constraints;

  public TorchCrf(TagSet tags) {
    int size = tags.size();
    this.tags = tags;
    this.constraints = tags.constrain(Matrix.zeros(size, size), new float[size], new float[size]);
  }

  public void initialise(Parameters parameters) {
    int size = tags.size();
    parameters.add(PREFIX + "transitions", new float[size * size], size, size);
    parameters.add(PREFIX + "start", new float[size], size);
    parameters.add(PREFIX + "end", new float[size], size);
  }

  /** The negative log likelihood of the gold tags, summed over the sequences. */
  public Tensor loss(Parameters parameters, Tensor emissions, int[] gold, Padding padding) {
    Tensor moves = constrained(parameters, "transitions", constraints.transitions().values());
    Tensor start = constrained(parameters, "start", constraints.start());
    Tensor end = constrained(parameters, "end", constraints.end());
    Tensor logPartition = logPartition(emissions, moves, start, end, padding);
    return logPartition.sub(pathScore(emissions, moves, start, end, gold, padding.sequences()));
  }

  /** The engine's decoder, with the present weights. */
  public PlainCrf decoder(Parameters parameters) {
    Parameters own = parameters.under(PREFIX);
    return new PlainCrf(
        tags.constrain(
            new Matrix(tags.size(), tags.size(), Torch.values(own.get("transitions"))),
            Torch.values(own.get("start")),
            Torch.values(own.get("end"))));
  }

  /**
   * The forward algorithm on probabilities that are rescaled at each step. A step is then a matrix
   * product, where logarithms would take an exponential for each pair of tags. In doubles, a path
   * is lost only once it lies about 700 nats behind the best.
   */
  private static Tensor logPartition(
      Tensor emissions, Tensor moves, Tensor start, Tensor end, Padding padding) {
    Tensor scores = emissions.to(ScalarType.Double);
    Tensor peaks = scores.detach().amax(new long[] {1}, true);
    TensorVector steps = padding.pad(scores.sub(peaks).exp(), false).unbind(0);
    Tensor moveOdds = moves.to(ScalarType.Double).exp();
    TensorVector alphas = new TensorVector();
    TensorVector scales = new TensorVector();
    Tensor incoming = start.to(ScalarType.Double).exp();
    for (int step = 0; step < steps.size(); step++) {
      Tensor odds = incoming.mul(steps.get(step));
      // Any constant will do as a scale, so it needs no gradient.
      Tensor scale = odds.detach().amax(new long[] {1}, true);
      Tensor alpha = odds.div(scale);
      alphas.push_back(alpha);
      scales.push_back(scale);
      incoming = alpha.mm(moveOdds);
    }
    Tensor endings = padding.lastSteps(torch.stack(alphas)).mv(end.to(ScalarType.Double).exp());
    Tensor shifts = padding.pack(torch.stack(scales), false).log().add(peaks);
    return endings.log().sum().add(shifts.sum()).to(emissions.scalar_type());
  }

  private Tensor pathScore(
      Tensor emissions, Tensor moves, Tensor start, Tensor end, int[] gold, Sequences sequences) {
    int size = tags.size();
    float[] moveCounts = new float[size * size];
    float[] startCounts = new float[size];
    float[] endCounts = new float[size];
    for (int i = 0; i < sequences.count(); i++) {
      startCounts[gold[sequences.start(i)]]++;
      endCounts[gold[sequences.end(i) - 1]]++;
      for (int row = sequences.start(i) + 1; row < sequences.end(i); row++) {
        moveCounts[gold[row - 1] * size + gold[row]]++;
      }
    }
    return emissions
        .gather(1, Torch.beside(emissions, Torch.indices(gold)).unsqueeze(1))
        .sum()
        .add(moves.flatten().dot(Torch.beside(moves, Torch.of(moveCounts))))
        .add(start.dot(Torch.beside(start, Torch.of(startCounts))))
        .add(end.dot(Torch.beside(end, Torch.of(endCounts))));
  }

  private static Tensor constrained(Parameters parameters, String name, float[] penalties) {
    Tensor learned = parameters.get(PREFIX + name);
    Tensor finite = Torch.of(penalties).clamp_min(new Scalar(FORBIDDEN));
    return learned.add(Torch.beside(learned, finite).view_as(learned));
  }
}
