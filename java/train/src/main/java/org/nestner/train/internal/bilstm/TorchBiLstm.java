package org.nestner.train.internal.bilstm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.bilstm.BiLstmConfig;
import org.nestner.internal.network.bilstm.CompactConfig;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.train.internal.data.Batches;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.embed.TrainableStack;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Padding;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;
import org.nestner.train.internal.torch.TorchLstm;

/**
 * Embedders, a trunk and heads on libtorch, without the engine's shortcuts. Each of a pair's
 * taggers is this network with no trunk and one head.
 */
final class TorchBiLstm {
  private static final String SUMMARY_WEIGHT = CompactConfig.SUMMARY + ".weight";
  private static final String SUMMARY_BIAS = CompactConfig.SUMMARY + ".bias";
  private static final int PREDICTION_BATCH = 48;

  private final BiLstmRecipe recipe;
  private final TrainableStack embedders;
  private final TagSet tags;
  private final NetworkConfig config;
  private final List<TorchLstm> trunk;
  private final TorchHead head;

  TorchBiLstm(BiLstmRecipe recipe, TrainableStack embedders, int labels) {
    this.recipe = recipe;
    this.embedders = embedders;
    this.tags = new TagSet(recipe.scheme(), labels);
    List<EmbedderConfig> parts = embedders.configs();
    int width = parts.stream().mapToInt(EmbedderConfig::width).sum();
    BiLstmRecipe.Heads heads = recipe.heads();
    double dropout = recipe.variationalDropout();
    if (heads == null) {
      config = new BiLstmConfig(recipe.scheme(), parts, recipe.hidden(), recipe.layers());
      trunk = List.of();
      head = new TorchHead(width, recipe.hidden(), recipe.layers(), tags, dropout);
    } else {
      config =
          new CompactConfig(
              recipe.scheme(),
              parts,
              recipe.hidden(),
              recipe.layers(),
              heads.summary(),
              heads.hidden());
      trunk = TorchLstm.stack(width, recipe.hidden(), recipe.layers());
      head = new TorchHead(heads.summary(), heads.hidden(), 1, tags, dropout);
    }
  }

  NetworkConfig config() {
    return config;
  }

  TagSet tags() {
    return tags;
  }

  TorchHead head() {
    return head;
  }

  /** The directions that share one set of parameters. */
  List<List<Direction>> directionGroups() {
    List<Direction> all = List.of(Direction.values());
    return trunk.isEmpty() ? all.stream().map(List::of).toList() : List.of(all);
  }

  Parameters initialise(List<Direction> directions, SplittableRandom random) {
    Parameters parameters = new Parameters();
    embedders.initialise(parameters, random);
    trunk.forEach(layer -> layer.initialise(parameters.under(CompactConfig.TRUNK), random));
    if (recipe.heads() != null) {
      int states = 2 * recipe.hidden();
      int summary = recipe.heads().summary();
      // This bound keeps the variance of the trunk's states, which are small to begin with.
      parameters.addUniform(SUMMARY_WEIGHT, Math.sqrt(3.0 / states), random, summary, states);
      parameters.add(SUMMARY_BIAS, new float[summary], summary);
    }
    directions.forEach(direction -> head.initialise(ofHead(parameters, direction), random));
    return parameters;
  }

  /** Each sample holds passes over one sentence. */
  Tensor loss(
      Parameters parameters,
      List<Direction> directions,
      List<List<GoldPass>> samples,
      Noise noise) {
    WordBatch batch = WordBatch.of(samples.stream().map(sample -> sample.get(0).words()).toList());
    Tensor features = features(parameters, batch, noise);
    TensorVector losses = new TensorVector();
    for (Direction direction : directions) {
      List<GoldPass> passes = new ArrayList<>();
      IntStream.Builder rows = IntStream.builder();
      for (int i = 0; i < samples.size(); i++) {
        for (GoldPass pass : samples.get(i)) {
          if (pass.direction() == direction) {
            passes.add(pass);
            IntStream.range(batch.sentences().start(i), batch.sentences().end(i)).forEach(rows);
          }
        }
      }
      Tensor own = Torch.rows(features, rows.build().toArray());
      losses.push_back(head.loss(ofHead(parameters, direction), own, passes, noise));
    }
    return torch.stack(losses).mean();
  }

  /** For each direction, what its iterative loop finds in each sentence. */
  List<List<History>> predict(
      Parameters parameters, List<Direction> directions, List<Example> examples) {
    History[][] found = new History[directions.size()][examples.size()];
    List<Integer> all = IntStream.range(0, examples.size()).boxed().toList();
    for (List<Integer> members :
        Batches.sorted(all, i -> examples.get(i).words().size(), PREDICTION_BATCH)) {
      WordBatch batch = WordBatch.of(members.stream().map(i -> examples.get(i).words()).toList());
      Torch.withoutGradients(
          () -> {
            Tensor features = features(parameters, batch, Noise.NONE);
            for (int d = 0; d < found.length; d++) {
              List<History> own =
                  head.iterate(ofHead(parameters, directions.get(d)), features, batch.sentences());
              for (int i = 0; i < own.size(); i++) {
                found[d][members.get(i)] = own.get(i);
              }
            }
            return found;
          });
    }
    return Arrays.stream(found).map(List::of).toList();
  }

  /** What the heads read of each word. */
  Tensor features(Parameters parameters, WordBatch batch, Noise noise) {
    Padding padding = new Padding(batch.sentences());
    double dropout = recipe.variationalDropout();
    Tensor words = noise.dropRows(embedders.embed(parameters, batch, noise), recipe.wordDropout());
    Tensor states = noise.variational(words, padding, dropout);
    for (TorchLstm layer : trunk) {
      Tensor next = layer.states(parameters.under(CompactConfig.TRUNK), states, padding);
      states = noise.variational(next, padding, dropout);
    }
    return trunk.isEmpty()
        ? states
        : torch.linear(
            states,
            parameters.get(SUMMARY_WEIGHT),
            new TensorOptional(parameters.get(SUMMARY_BIAS)));
  }

  private Parameters ofHead(Parameters parameters, Direction direction) {
    return trunk.isEmpty() ? parameters : parameters.under(direction.tensorPrefix());
  }
}
