package org.nestner.train.internal.embed;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.SplittableRandom;
import org.bytedeco.pytorch.Tensor;
import org.jspecify.annotations.Nullable;
import org.nestner.Precision;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.embed.Casing;
import org.nestner.internal.network.embed.Embedder;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.train.internal.frozen.FeatureExtraction;
import org.nestner.train.internal.frozen.FeatureStore;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

/**
 * An embedder that is not trained. The engine computes its vectors once for each sentence, from the
 * weights as they will be exported, and epochs only read them back.
 */
final class FrozenEmbedder implements TrainableEmbedder {
  private final EmbedderConfig config;
  private final ModelPart weights;
  private final Casing casing;
  private final String fingerprint;
  private @Nullable Preparation preparation;
  private @Nullable FeatureStore features;

  /** Reads the part's values into memory, after which its source may be closed. */
  FrozenEmbedder(EmbedderConfig config, ModelPart weights) {
    this(config, weights, Casing.AS_WRITTEN);
  }

  FrozenEmbedder(EmbedderConfig config, ModelPart weights, Casing casing) {
    this.casing = casing;
    this.config = config;
    this.weights = weights;
    this.fingerprint = weights.readNow();
  }

  @Override
  public EmbedderConfig config() {
    return config;
  }

  @Override
  public Casing casing() {
    return casing;
  }

  @Override
  public String fingerprint() {
    return fingerprint;
  }

  @Override
  public void prepare(Preparation preparation) {
    this.preparation = preparation;
    features = new FeatureStore(preparation.scratch(), config.width(), List::size);
    new FeatureExtraction(
            config.toJson().path("type").asText(),
            Precision.FP32,
            writer -> weights.addTo(writer, "", preparation.storage()),
            this::load)
        .fill(features, preparation.sentences(), preparation.log());
  }

  @Override
  public void initialise(Parameters parameters, SplittableRandom random) {}

  @Override
  public Tensor embed(Parameters parameters, WordBatch batch, Noise noise) {
    return Torch.of(requireNonNull(features, "prepare comes first").read(batch));
  }

  @Override
  public void export(ModelFolderWriter writer) {
    Preparation prepared = requireNonNull(preparation, "prepare comes first");
    weights.addTo(writer, prepared.tensorPrefix(), prepared.storage());
  }

  @Override
  public void close() {
    if (features != null) {
      features.close();
    }
  }

  private FeatureExtraction.Extractor load(LayerLoader loader) {
    Embedder embedder = config.load(loader);
    return (workspace, batch) -> workspace.gather(embedder.embed(workspace, batch));
  }
}
