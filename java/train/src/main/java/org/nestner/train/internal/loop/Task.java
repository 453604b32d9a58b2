package org.nestner.train.internal.loop;

import java.util.List;
import java.util.SplittableRandom;
import org.bytedeco.pytorch.Tensor;
import org.nestner.corpus.Score;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;

/**
 * The samples, the loss and the dev score of one set of parameters.
 *
 * @param <S> one training sample
 */
public interface Task<S> {
  /** A name for reports and for the checkpoint file. */
  String name();

  /** What a model folder puts before the name of each parameter. */
  default String tensorPrefix() {
    return "";
  }

  /**
   * Into how many parts a batch is cut, each for a thread of its own. At most 2, because only the
   * sum of two gradients is the same whichever comes first.
   */
  default int shards() {
    return 1;
  }

  Parameters initialise(SplittableRandom random);

  /** A parameter's learning rate, as a share of the optimiser's. */
  default double rateShare(String parameter) {
    return 1;
  }

  /** One epoch's samples. Their number is the same in every epoch. */
  List<S> samples(SplittableRandom random);

  /** The samples whose loss is the dev loss. */
  List<S> devSamples();

  int length(S sample);

  /** The loss, summed over a batch. */
  Tensor loss(Parameters parameters, List<S> batch, Noise noise);

  Score devScore(Parameters parameters);
}
