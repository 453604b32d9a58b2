package org.nestner.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.nestner.Backend;
import org.nestner.Precision;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.embed.Embedder;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.flair.FlairConfig;

/** ELMo inside a Flair tagger, against what AllenNLP computed. */
class FlairElmoTest {
  @TempDir Path folder;

  static Stream<Arguments> models() {
    return Bench.onEveryBackend("imported", "frozen");
  }

  @ParameterizedTest
  @MethodSource("models")
  void taggerSeesTheMeanOfTheLayers(String kind, Backend backend) {
    Path model = Samples.file("../frozen/format-1-flair-elmo");
    if (kind.equals("imported")) {
      model = folder.resolve("model");
      Importer.of(Samples.file("elmo/tagger.pt")).writeTo(model);
    }
    try (Bench bench = new Bench(backend);
        ModelFolder opened = ModelFolder.open(model)) {
      EmbedderConfig config =
          ((FlairConfig) ModelConfig.read(opened.config()).network()).embedders().get(0);
      Embedder elmo =
          config.load(
              new LayerLoader(
                  opened, opened.weights(), bench.device(), Precision.FP32, "embedders.0."));
      List<JsonNode> sentences = Samples.expected("elmo").get("sentences").valueStream().toList();
      Matrix ours =
          bench.embed(
              elmo, sentences.stream().map(each -> Samples.strings(each.get("tokens"))).toList());
      List<JsonNode> words =
          sentences.stream().flatMap(each -> each.get("layers").valueStream()).toList();
      for (int i = 0; i < words.size() * config.width(); i++) {
        JsonNode layers = words.get(i / config.width());
        int column = i % config.width();
        double mean =
            IntStream.range(0, 3)
                    .mapToDouble(layer -> layers.get(layer * config.width() + column).asDouble())
                    .sum()
                / 3;
        assertThat((double) ours.values()[i]).isCloseTo(mean, within(1e-5));
      }
    }
  }
}
