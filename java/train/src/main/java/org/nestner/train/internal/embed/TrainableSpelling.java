package org.nestner.train.internal.embed;

import java.util.SplittableRandom;
import org.bytedeco.pytorch.Tensor;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.embed.SpellingConfig;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

/** A table of hashed shapes, prefixes and suffixes. */
record TrainableSpelling(SpellingConfig config) implements TrainableEmbedder {
  /** Small, so that a row that training never meets says next to nothing. */
  private static final double INITIAL_BOUND = 0.05;

  @Override
  public void initialise(Parameters parameters, SplittableRandom random) {
    parameters.addUniform("weight", INITIAL_BOUND, random, config.rows(), config.width());
  }

  @Override
  public Tensor embed(Parameters parameters, WordBatch batch, Noise noise) {
    WordBatch.Rows distinct = batch.distinct();
    Tensor vectors =
        Torch.gather(parameters.get("weight"), config.rowsOf(distinct.batch().words()));
    return Torch.rows(vectors, distinct.rowOfWord());
  }

  @Override
  public void export(ModelFolderWriter writer) {}
}
