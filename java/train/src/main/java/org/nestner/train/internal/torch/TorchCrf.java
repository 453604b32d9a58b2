package org.nestner.train.internal.torch;

import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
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
    Tensor padded = padding.pad(emissions, false);
    TensorVector steps = padded.unbind(0);
    TensorVector alphas = new TensorVector();
    Tensor alpha = start.add(steps.get(0));
    alphas.push_back(alpha);
    for (int step = 1; step < steps.size(); step++) {
      alpha = alpha.unsqueeze(2).add(moves).logsumexp(1).add(steps.get(step));
      alphas.push_back(alpha);
    }
    Tensor logPartition = padding.lastSteps(torch.stack(alphas)).add(end).logsumexp(1).sum();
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
        .add(moves.flatten().dot(Torch.beside(moves, Tensor.create(moveCounts))))
        .add(start.dot(Torch.beside(start, Tensor.create(startCounts))))
        .add(end.dot(Torch.beside(end, Tensor.create(endCounts))));
  }

  private static Tensor constrained(Parameters parameters, String name, float[] penalties) {
    Tensor learned = parameters.get(PREFIX + name);
    Tensor finite = Tensor.create(penalties).clamp_min(new Scalar(FORBIDDEN));
    return learned.add(Torch.beside(learned, finite).view_as(learned));
  }
}
