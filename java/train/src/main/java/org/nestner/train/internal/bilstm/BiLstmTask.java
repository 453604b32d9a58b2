package org.nestner.train.internal.bilstm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.bytedeco.pytorch.Tensor;
import org.nestner.corpus.Score;
import org.nestner.internal.Names;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.History;
import org.nestner.internal.network.bilstm.CompactConfig;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.loop.Task;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;

/**
 * What one of a pair's taggers learns, or a compact network in both directions.
 *
 * @param stopShare the share of the passes that teach stopping that each epoch keeps. Stopping is
 *     easy to learn, and nearly half of all passes.
 */
record BiLstmTask(
    TorchBiLstm network, List<Direction> directions, TrainingData data, double stopShare)
    implements Task<List<GoldPass>> {
  @Override
  public String name() {
    return hasTrunk() ? CompactConfig.ARCHITECTURE : Names.of(directions.get(0));
  }

  @Override
  public String tensorPrefix() {
    return hasTrunk() ? "" : directions.get(0).tensorPrefix();
  }

  /** Two threads in all: libtorch gains little from threads within so small a step. */
  @Override
  public int shards() {
    return directions.size();
  }

  @Override
  public Parameters initialise(SplittableRandom random) {
    return network.initialise(directions, random);
  }

  @Override
  public List<List<GoldPass>> samples(SplittableRandom random) {
    if (hasTrunk()) {
      return samples(
          data.train(), pass -> !pass.teachesStopping() || random.nextDouble() < stopShare);
    }
    // Here a pass is a sample, and every epoch must have as many.
    List<List<GoldPass>> stops = samples(data.train(), GoldPass::teachesStopping);
    Collections.shuffle(stops, new Random(random.nextLong()));
    List<List<GoldPass>> samples = samples(data.train(), pass -> !pass.teachesStopping());
    samples.addAll(stops.subList(0, (int) Math.ceil(stopShare * stops.size())));
    return samples;
  }

  @Override
  public List<List<GoldPass>> devSamples() {
    return samples(data.dev(), pass -> true);
  }

  @Override
  public int length(List<GoldPass> sample) {
    return sample.get(0).words().size();
  }

  @Override
  public Tensor loss(Parameters parameters, List<List<GoldPass>> batch, Noise noise) {
    return network.loss(parameters, directions, batch, noise);
  }

  /** The counts of all its directions together. */
  @Override
  public Score devScore(Parameters parameters) {
    Score score = Score.ZERO;
    for (List<History> found : network.predict(parameters, directions, data.dev())) {
      for (int i = 0; i < found.size(); i++) {
        score = score.plus(Score.of(found.get(i).found().keySet(), data.dev().get(i).mentions()));
      }
    }
    return score;
  }

  private boolean hasTrunk() {
    return directions.size() > 1;
  }

  /** A trunk reads a sentence once for all its passes, so they make one sample. */
  private List<List<GoldPass>> samples(List<Example> examples, Predicate<GoldPass> kept) {
    List<List<GoldPass>> samples = new ArrayList<>();
    for (Example example : examples) {
      List<GoldPass> passes =
          directions.stream()
              .flatMap(direction -> GoldPass.of(example, direction, network.tags()).stream())
              .filter(kept)
              .toList();
      samples.addAll(hasTrunk() ? List.of(passes) : passes.stream().map(List::of).toList());
    }
    return samples;
  }
}
