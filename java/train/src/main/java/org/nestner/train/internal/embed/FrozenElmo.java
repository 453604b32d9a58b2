package org.nestner.train.internal.embed;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.nestner.importer.internal.part.ElmoOptions;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.internal.Names;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.network.embed.ElmoConfig;
import org.nestner.train.internal.data.TrainingData;

/** ELMo, from AllenNLP's options and weights. */
record FrozenElmo(Path options, Path weights, Mix mix) implements EmbedderRecipe {
  /** What becomes of the layers: all side by side, their mean, or the top one. */
  enum Mix {
    ALL,
    AVERAGE,
    TOP
  }

  static FrozenElmo read(JsonObject json, Path folder) {
    return new FrozenElmo(
        folder.resolve(json.string("options")),
        folder.resolve(json.string("weights")),
        json.has("mix") ? json.choice("mix", Mix.class) : Mix.ALL);
  }

  @Override
  public TrainableEmbedder build(TrainingData data, String fileSuffix, Consumer<String> log) {
    ModelPart part = new ModelPart(fileSuffix);
    return new FrozenEmbedder(copyTo(part), part);
  }

  ElmoConfig copyTo(ModelPart part) {
    ElmoConfig config = ElmoOptions.read(options, Names.of(mix));
    ElmoWeights.copy(weights, config, part);
    return config;
  }
}
