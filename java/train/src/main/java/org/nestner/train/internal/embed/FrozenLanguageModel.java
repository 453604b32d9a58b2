package org.nestner.train.internal.embed;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.nestner.importer.internal.container.TorchFile;
import org.nestner.importer.internal.flair.LanguageModels;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.train.internal.data.TrainingData;

/** The recipe entry of a character language model from Flair's {@code LanguageModel.save}. */
record FrozenLanguageModel(Path file) implements EmbedderRecipe {
  @Override
  public TrainableEmbedder build(TrainingData data, String fileSuffix, Consumer<String> log) {
    ModelPart part = new ModelPart(fileSuffix);
    try (TorchFile opened = TorchFile.open(file)) {
      return new FrozenEmbedder(LanguageModels.copy(opened, part), part);
    }
  }
}
