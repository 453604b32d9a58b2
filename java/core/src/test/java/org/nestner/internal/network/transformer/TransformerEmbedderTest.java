package org.nestner.internal.network.transformer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.Backend;
import org.nestner.Precision;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.engine.Backends;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.embed.Embedder;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.embed.TransformerEmbedder;

class TransformerEmbedderTest {
  private static final int WIDTH = RandomEncoder.WIDTH;
  private static final WordBatch WORDS =
      WordBatch.of(List.of(List.of("ab", "\u200b", "c"), List.of("defg")));

  @TempDir static Path folder;

  @BeforeAll
  static void write() {
    RandomEncoder.small().writer().write(folder.resolve("m"), Json.object());
  }

  @Test
  void layersStandSideBySideInTheOrderListed() {
    Matrix both = embed(List.of(3, 0), false, Pooling.FIRST);

    assertThat(both.columnRange(0, WIDTH).values())
        .isEqualTo(embed(List.of(3), false, Pooling.FIRST).values());
    assertThat(both.columnRange(WIDTH, 2 * WIDTH).values())
        .isEqualTo(embed(List.of(0), true, Pooling.FIRST).values());
  }

  @Test
  void layerMeanAveragesThem() {
    Matrix apart = embed(List.of(1, 2, 3), false, Pooling.LAST);
    Matrix mean = embed(List.of(1, 2, 3), true, Pooling.LAST);

    for (int word = 0; word < mean.rows(); word++) {
      for (int i = 0; i < WIDTH; i++) {
        float sum =
            apart.get(word, i) + apart.get(word, WIDTH + i) + apart.get(word, 2 * WIDTH + i);
        assertThat(mean.get(word, i)).isCloseTo(sum / 3, within(1e-6f));
      }
    }
  }

  @Test
  void meanOfTwoPiecesLiesBetweenTheFirstAndTheLast() {
    Matrix ends = embed(List.of(2), false, Pooling.FIRST_LAST);
    Matrix mean = embed(List.of(2), false, Pooling.MEAN);

    for (int i = 0; i < WIDTH; i++) {
      assertThat(ends.get(0, i)).isNotEqualTo(ends.get(0, WIDTH + i));
      assertThat(mean.get(0, i))
          .isCloseTo((ends.get(0, i) + ends.get(0, WIDTH + i)) / 2, within(1e-6f));
      assertThat(mean.get(1, i)).as("a word without pieces").isZero();
    }
  }

  private static Matrix embed(List<Integer> layers, boolean layerMean, Pooling pooling) {
    ObjectNode json =
        new TransformerEmbedder.Config(RandomEncoder.small().config(), layers, layerMean, pooling)
            .toJson();
    EmbedderConfig config =
        TransformerEmbedder.Config.read(JsonObject.of(json, IllegalStateException::new));
    try (ModelFolder model = ModelFolder.open(folder.resolve("m"));
        Workers workers = new Workers(1);
        Device device = Backends.provider(Backend.EJML).open(workers);
        Workspace workspace = device.newWorkspace()) {
      Embedder embedder =
          config.load(new LayerLoader(model, model.weights(), device, Precision.FP32, ""));
      Matrix vectors = workspace.download(workspace.gather(embedder.embed(workspace, WORDS)));
      assertThat(vectors.columns()).isEqualTo(config.width());
      return vectors;
    }
  }
}
