package org.nestner.train.internal.bilstm;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.bilstm.CompactConfig;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.embed.TrainableStack;
import org.nestner.train.internal.recipe.BiLstmRecipe;
import org.nestner.train.internal.recipe.CompactRecipe;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Padding;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;
import org.nestner.train.internal.torch.TorchLstm;

/**
 * The compact network on libtorch. The trunk reads a sentence once for all lessons of both heads.
 */
final class TorchCompact {
  /** A sentence, with its lessons for each direction. */
  record Study(List<String> words, Map<Direction, List<Lesson>> lessons) {}

  private static final String SUMMARY_WEIGHT = CompactConfig.SUMMARY + ".weight";
  private static final String SUMMARY_BIAS = CompactConfig.SUMMARY + ".bias";

  private final BiLstmRecipe recipe;
  private final TrainableStack embedders;
  private final CompactConfig config;
  private final TagSet tags;
  private final List<TorchLstm> trunk;
  private final TorchHead head;

  TorchCompact(CompactRecipe sizes, TrainableStack embedders, int labels) {
    this.recipe = sizes.trunk();
    this.embedders = embedders;
    this.config =
        new CompactConfig(
            recipe.scheme(),
            embedders.configs(),
            recipe.hidden(),
            recipe.layers(),
            sizes.summary(),
            sizes.headHidden());
    this.tags = new TagSet(recipe.scheme(), labels);
    this.trunk = TorchLstm.stack(config.embeddingWidth(), recipe.hidden(), recipe.layers());
    this.head =
        new TorchHead(sizes.summary(), sizes.headHidden(), 1, tags, recipe.variationalDropout());
  }

  CompactConfig config() {
    return config;
  }

  TagSet tags() {
    return tags;
  }

  Parameters initialise(SplittableRandom random) {
    Parameters parameters = new Parameters();
    embedders.initialise(parameters, random);
    trunk.forEach(layer -> layer.initialise(parameters.under(CompactConfig.TRUNK), random));
    int states = 2 * recipe.hidden();
    // This bound keeps the variance of the trunk's states, which are small to begin with.
    parameters.addUniform(
        SUMMARY_WEIGHT, Math.sqrt(3.0 / states), random, config.summary(), states);
    parameters.add(SUMMARY_BIAS, new float[config.summary()], config.summary());
    for (Direction direction : Direction.values()) {
      head.initialise(parameters.under(direction.tensorPrefix()), random);
    }
    return parameters;
  }

  Tensor loss(Parameters parameters, List<Study> studies, Noise noise) {
    WordBatch batch = WordBatch.of(studies.stream().map(Study::words).toList());
    Sequences sentences = batch.sentences();
    Tensor summaries = summaries(parameters, batch, noise);
    TensorVector losses = new TensorVector();
    for (Direction direction : Direction.values()) {
      List<Lesson> lessons = new ArrayList<>();
      IntStream.Builder rows = IntStream.builder();
      for (int i = 0; i < studies.size(); i++) {
        for (Lesson lesson : requireNonNull(studies.get(i).lessons().get(direction))) {
          lessons.add(lesson);
          IntStream.range(sentences.start(i), sentences.end(i)).forEach(rows);
        }
      }
      Tensor features = Torch.rows(summaries, rows.build().toArray());
      losses.push_back(
          head.loss(parameters.under(direction.tensorPrefix()), features, lessons, noise));
    }
    return torch.stack(losses).mean();
  }

  /** For each direction, what its iterative loop finds in each sentence. */
  List<List<History>> predict(Parameters parameters, List<Example> examples) {
    return transposed(
        Predictions.of(
            examples,
            batch -> {
              Tensor summaries = summaries(parameters, batch, Noise.NONE);
              return transposed(
                  Arrays.stream(Direction.values())
                      .map(direction -> parameters.under(direction.tensorPrefix()))
                      .map(own -> head.iterate(own, summaries, batch.sentences()))
                      .toList());
            }));
  }

  private Tensor summaries(Parameters parameters, WordBatch batch, Noise noise) {
    Padding padding = new Padding(batch.sentences());
    double dropout = recipe.variationalDropout();
    Tensor words = noise.dropRows(embedders.embed(parameters, batch, noise), recipe.wordDropout());
    Tensor states = noise.variational(words, padding, dropout);
    for (TorchLstm layer : trunk) {
      states =
          noise.variational(
              layer.states(parameters.under(CompactConfig.TRUNK), states, padding),
              padding,
              dropout);
    }
    return torch.linear(
        states, parameters.get(SUMMARY_WEIGHT), new TensorOptional(parameters.get(SUMMARY_BIAS)));
  }

  private static List<List<History>> transposed(List<List<History>> rows) {
    return IntStream.range(0, rows.get(0).size())
        .mapToObj(column -> rows.stream().map(row -> row.get(column)).toList())
        .toList();
  }
}
