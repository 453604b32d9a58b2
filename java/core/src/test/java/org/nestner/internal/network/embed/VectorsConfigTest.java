package org.nestner.internal.network.embed;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.Backend;
import org.nestner.Precision;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.engine.Backends;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.WordBatch;

class VectorsConfigTest {
  private static final List<String> ENTRIES = List.of("Ulm", "Venus", "Venusphase", "haus", "b##");

  @TempDir Path folder;

  /** Each row of the table holds its own number. */
  @ParameterizedTest
  @CsvSource({
    "Venus, 2, 0",
    "Venusphase, 3, 2",
    "Venusphasen, 0, 3",
    "Venusberg, 0, 2",
    "Haus, 4, 0",
    "B52, 5, 0",
    "Ulmer, 0, 0"
  })
  void givesTheWordsRowAndThenThatOfItsLongestStem(String word, float own, float stem) {
    assertThat(embed(new VectorsConfig("words.json", 1, true, false), word))
        .containsExactly(own, stem);
  }

  @Test
  void configSurvivesItsJson() {
    VectorsConfig config = new VectorsConfig("words.json", 1, true, false);
    assertThat(EmbedderConfig.read(JsonObject.of(config.toJson(), IllegalStateException::new)))
        .isEqualTo(config);
  }

  private float[] embed(VectorsConfig config, String word) {
    ModelFolderWriter writer = new ModelFolderWriter();
    writer.file(config.vocabulary(), new Vocabulary(ENTRIES).toBytes());
    writer.weights().matrix("weight", 6, 1, Precision.FP32, () -> new float[] {0, 1, 2, 3, 4, 5});
    writer.write(folder, Json.object());
    try (ModelFolder model = ModelFolder.open(folder);
        Workers workers = new Workers(1);
        Device device = Backends.provider(Backend.EJML).open(workers);
        Workspace workspace = device.newWorkspace()) {
      Embedder embedder =
          config.load(new LayerLoader(model, model.weights(), device, Precision.FP32, ""));
      List<Lookup> lookups = embedder.embed(workspace, WordBatch.of(List.of(List.of(word))));
      return workspace.download(workspace.gather(lookups)).values();
    }
  }
}
