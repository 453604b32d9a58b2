package org.nestner.train.internal.bilstm;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.bytedeco.pytorch.Tensor;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.bilstm.BiLstmConfig;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.embed.TrainableStack;
import org.nestner.train.internal.recipe.BiLstmRecipe;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Padding;
import org.nestner.train.internal.torch.Parameters;

/** The tagger on libtorch, written as the paper draws it and without the engine's shortcuts. */
final class TorchTagger {
  private final BiLstmRecipe recipe;
  private final TrainableStack embedders;
  private final BiLstmConfig config;
  private final TagSet tags;
  private final TorchHead head;

  TorchTagger(BiLstmRecipe recipe, TrainableStack embedders, int labels) {
    this.recipe = recipe;
    this.embedders = embedders;
    this.config =
        new BiLstmConfig(recipe.scheme(), embedders.configs(), recipe.hidden(), recipe.layers());
    this.tags = new TagSet(recipe.scheme(), labels);
    this.head =
        new TorchHead(
            config.embeddingWidth(),
            recipe.hidden(),
            recipe.layers(),
            tags,
            recipe.variationalDropout());
  }

  BiLstmConfig config() {
    return config;
  }

  TagSet tags() {
    return tags;
  }

  Parameters initialise(SplittableRandom random) {
    Parameters parameters = new Parameters();
    embedders.initialise(parameters, random);
    head.initialise(parameters, random);
    return parameters;
  }

  Tensor loss(Parameters parameters, List<Lesson> lessons, Noise noise) {
    WordBatch batch = WordBatch.of(lessons.stream().map(Lesson::words).toList());
    return head.loss(parameters, features(parameters, batch, noise), lessons, noise);
  }

  /** Runs the iterative loop over each sentence. */
  List<History> predict(Parameters parameters, List<Example> examples) {
    return Predictions.of(
        examples,
        batch ->
            head.iterate(parameters, features(parameters, batch, Noise.NONE), batch.sentences()));
  }

  float[] emissions(Parameters parameters, List<List<String>> sentences, Pass pass) {
    WordBatch batch = WordBatch.of(Arrays.stream(pass.members()).mapToObj(sentences::get).toList());
    return head.emissions(parameters, () -> features(parameters, batch, Noise.NONE), pass);
  }

  private Tensor features(Parameters parameters, WordBatch batch, Noise noise) {
    Tensor words = noise.dropRows(embedders.embed(parameters, batch, noise), recipe.wordDropout());
    return noise.variational(words, new Padding(batch.sentences()), recipe.variationalDropout());
  }
}
