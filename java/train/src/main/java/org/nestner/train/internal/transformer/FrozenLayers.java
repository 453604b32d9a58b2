package org.nestner.train.internal.transformer;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.transformer.Encoder;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.PieceBatch;
import org.nestner.internal.network.transformer.PieceLayout;
import org.nestner.train.internal.frozen.FeatureExtraction;
import org.nestner.train.internal.frozen.FeatureStore;
import org.nestner.train.internal.loop.Report;
import org.nestner.train.internal.recipe.Recipe;

/**
 * The lowest layers of an encoder, which neither learn nor see tags. The engine runs them once for
 * each sentence, as the exported model will, and epochs only read their states back.
 */
final class FrozenLayers implements AutoCloseable {
  private final EncoderWeights pretrained;
  private final EncoderConfig config;
  private @Nullable FeatureStore states;

  FrozenLayers(EncoderWeights pretrained, int count) {
    this.pretrained = pretrained;
    this.config = pretrained.config().withLayers(count);
  }

  int count() {
    return config.layers();
  }

  void prepare(Set<List<String>> sentences, Recipe.Export export, Path scratch, Report report) {
    PieceLayout layout = new PieceLayout(config, pretrained.tokenizer().tokenizer());
    states =
        new FeatureStore(
            scratch,
            config.width(),
            words -> layout.lay(WordBatch.of(List.of(words))).windows().rows());
    new FeatureExtraction(
            "layers",
            export.precision(),
            writer -> pretrained.addTo(writer, config, export.storage(), pretrained::get),
            this::load)
        .fill(states, sentences, report::preparing);
  }

  /** One row for each piece, as {@link PieceLayout} lays the batch out. */
  Matrix read(WordBatch batch) {
    return requireNonNull(states, "prepare comes first").read(batch);
  }

  @Override
  public void close() {
    if (states != null) {
      states.close();
    }
  }

  private FeatureExtraction.Extractor load(LayerLoader loader) {
    Encoder encoder = new Encoder(config, loader);
    return (workspace, batch) -> {
      PieceBatch pieces = encoder.layout().lay(batch);
      return encoder.run(workspace, encoder.embed(workspace, pieces), pieces, 0, count());
    };
  }
}
