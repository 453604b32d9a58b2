package org.nestner.train.internal.bilstm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.ejml.PlainCrf;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Iteration;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.bilstm.BiLstmConfig;
import org.nestner.internal.network.bilstm.SeenTags;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.embed.TrainableEmbedder;
import org.nestner.train.internal.loop.Batches;
import org.nestner.train.internal.recipe.BiLstmRecipe;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Padding;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;
import org.nestner.train.internal.torch.TorchCrf;
import org.nestner.train.internal.torch.TorchLstm;

/** The tagger on libtorch, written as the paper draws it and without the engine's shortcuts. */
final class TorchTagger {
  private static final int PREDICTION_BATCH = 48;

  private final BiLstmRecipe recipe;
  private final List<TrainableEmbedder> embedders;
  private final BiLstmConfig config;
  private final TagSet tags;
  private final List<TorchLstm> layers = new ArrayList<>();
  private final TorchCrf crf;

  TorchTagger(BiLstmRecipe recipe, List<TrainableEmbedder> embedders, int labels) {
    this.recipe = recipe;
    this.embedders = embedders;
    List<EmbedderConfig> configs = embedders.stream().map(TrainableEmbedder::config).toList();
    this.config = new BiLstmConfig(recipe.scheme(), configs, recipe.hidden(), recipe.layers());
    this.tags = new TagSet(recipe.scheme(), labels);
    this.crf = new TorchCrf(tags);
    for (int layer = 0; layer < recipe.layers(); layer++) {
      int inputs = layer == 0 ? config.embeddingWidth() + SeenTags.bits(tags) : 2 * recipe.hidden();
      layers.add(new TorchLstm(layer, inputs, recipe.hidden()));
    }
  }

  BiLstmConfig config() {
    return config;
  }

  TagSet tags() {
    return tags;
  }

  Parameters initialise(SplittableRandom random) {
    Parameters parameters = new Parameters();
    for (int i = 0; i < embedders.size(); i++) {
      embedders.get(i).initialise(parameters.under("embedders." + i + "."), random);
    }
    layers.forEach(layer -> layer.initialise(parameters.under("lstm."), random));
    int width = 2 * recipe.hidden();
    parameters.addUniform("output.weight", 1 / Math.sqrt(width), random, tags.size(), width);
    parameters.addUniform("output.bias", 1 / Math.sqrt(width), random, tags.size());
    crf.initialise(parameters);
    return parameters;
  }

  Tensor loss(Parameters parameters, List<Lesson> lessons, Noise noise) {
    WordBatch batch = WordBatch.of(lessons.stream().map(Lesson::words).toList());
    RowLists seen =
        SeenTags.of(lessons.stream().map(Lesson::earlier).toList(), batch.sentences(), tags);
    int[] gold = lessons.stream().map(Lesson::target).flatMapToInt(Arrays::stream).toArray();
    Tensor emissions = emissions(parameters, batch, seen, noise);
    return crf.loss(parameters, emissions, gold, new Padding(batch.sentences()));
  }

  Tensor emissions(Parameters parameters, WordBatch batch, RowLists seen, Noise noise) {
    Padding padding = new Padding(batch.sentences());
    double dropout = recipe.variationalDropout();
    Tensor[] parts = new Tensor[embedders.size()];
    Arrays.setAll(
        parts, i -> embedders.get(i).embed(parameters.under("embedders." + i + "."), batch, noise));
    Tensor words = noise.dropRows(Torch.sideBySide(parts), recipe.wordDropout());
    // The seen tags are never dropped: without them, the right answer is unknowable.
    Tensor states = Torch.sideBySide(noise.variational(words, padding, dropout), multiHot(seen));
    for (TorchLstm layer : layers) {
      states =
          noise.variational(
              layer.states(parameters.under("lstm."), states, padding), padding, dropout);
    }
    return torch.linear(
        states, parameters.get("output.weight"), new TensorOptional(parameters.get("output.bias")));
  }

  /** Runs the iterative loop over each sentence. */
  List<History> predict(Parameters parameters, List<Example> examples) {
    PlainCrf decoder = crf.decoder(parameters);
    List<History> histories = new ArrayList<>(Collections.nCopies(examples.size(), new History()));
    List<Integer> numbers = IntStream.range(0, examples.size()).boxed().toList();
    for (List<Integer> batch :
        Batches.sorted(numbers, i -> examples.get(i).words().size(), PREDICTION_BATCH)) {
      List<List<String>> sentences = batch.stream().map(i -> examples.get(i).words()).toList();
      List<History> found =
          Iteration.run(
              pass -> decoder.decode(emissions(parameters, sentences, pass), pass.sentences()),
              WordBatch.of(sentences).sentences(),
              tags,
              OptionalInt.of(Iteration.RUNAWAY_PASSES));
      for (int i = 0; i < batch.size(); i++) {
        histories.set(batch.get(i), found.get(i));
      }
    }
    return histories;
  }

  float[] emissions(Parameters parameters, List<List<String>> sentences, Pass pass) {
    WordBatch batch = WordBatch.of(Arrays.stream(pass.members()).mapToObj(sentences::get).toList());
    return Torch.withoutGradients(
        () -> Torch.values(emissions(parameters, batch, SeenTags.of(pass, tags), Noise.NONE)));
  }

  private Tensor multiHot(RowLists bits) {
    Matrix matrix = Matrix.zeros(bits.count(), SeenTags.bits(tags));
    for (int row = 0; row < bits.count(); row++) {
      for (int i = bits.offsets()[row]; i < bits.offsets()[row + 1]; i++) {
        matrix.values()[row * matrix.columns() + bits.indices()[i]] = 1;
      }
    }
    return Torch.of(matrix);
  }
}
