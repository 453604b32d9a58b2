package org.nestner.train.internal.bilstm;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.bytedeco.pytorch.Tensor;
import org.nestner.corpus.Score;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.network.bilstm.CompactConfig;
import org.nestner.train.internal.bilstm.TorchCompact.Study;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.loop.Course;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;

/**
 * What a compact network learns: a sample is a sentence, with the passes of both directions.
 *
 * @param stopShare the share of the lessons that teach stopping that each epoch keeps
 */
record CompactCourse(TorchCompact network, TrainingData data, double stopShare)
    implements Course<Study> {
  @Override
  public String name() {
    return CompactConfig.ARCHITECTURE;
  }

  /** Two, like the pair's taggers: libtorch gains little from threads within so small a step. */
  @Override
  public int shards() {
    return 2;
  }

  @Override
  public Parameters initialise(SplittableRandom random) {
    return network.initialise(random);
  }

  @Override
  public List<Study> samples(SplittableRandom random) {
    return studies(
        data.train(), lesson -> !lesson.teachesStopping() || random.nextDouble() < stopShare);
  }

  @Override
  public List<Study> devSamples() {
    return studies(data.dev(), lesson -> true);
  }

  @Override
  public int length(Study study) {
    return study.words().size();
  }

  @Override
  public Tensor loss(Parameters parameters, List<Study> batch, Noise noise) {
    return network.loss(parameters, batch, noise);
  }

  /** Both directions' counts together. */
  @Override
  public Score devScore(Parameters parameters) {
    return network.predict(parameters, data.dev()).stream()
        .map(found -> Predictions.score(found, data.dev()))
        .reduce(Score.ZERO, Score::plus);
  }

  private List<Study> studies(List<Example> examples, Predicate<Lesson> kept) {
    return examples.stream().map(example -> study(example, kept)).toList();
  }

  private Study study(Example example, Predicate<Lesson> kept) {
    Map<Direction, List<Lesson>> lessons = new EnumMap<>(Direction.class);
    for (Direction direction : Direction.values()) {
      lessons.put(
          direction, Lesson.of(example, direction, network.tags()).stream().filter(kept).toList());
    }
    return new Study(example.words(), lessons);
  }
}
