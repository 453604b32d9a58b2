package org.nestner.train.internal.embed;

import java.util.SplittableRandom;
import org.bytedeco.pytorch.Tensor;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.embed.Casing;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;

/** Gives each word a vector. It holds no trained weights, so both taggers share one. */
public interface TrainableEmbedder extends AutoCloseable {
  /** The config of the engine's embedder that computes the same. */
  EmbedderConfig config();

  /** Stands for any frozen weights, which a resumed run must find unchanged. */
  default String fingerprint() {
    return "";
  }

  default Casing casing() {
    return Casing.AS_WRITTEN;
  }

  /** Does the slow work that comes before the first {@link #embed}. */
  default void prepare(Preparation preparation) {}

  void initialise(Parameters parameters, SplittableRandom random);

  /** One row a word. */
  Tensor embed(Parameters parameters, WordBatch batch, Noise noise);

  /** Replaces its trained tensors by those that the model holds, if the two differ. */
  default void fold(Parameters trained) {}

  /** Adds whatever the model needs besides the trained weights. */
  void export(ModelFolderWriter writer);

  @Override
  default void close() {}
}
