package org.nestner.train.internal.bilstm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.bytedeco.pytorch.Tensor;
import org.nestner.corpus.Score;
import org.nestner.internal.Names;
import org.nestner.internal.nesting.Direction;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.loop.Course;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;

/** What the tagger of one direction learns. */
final class DirectionCourse implements Course<Lesson> {
  private final TorchTagger tagger;
  private final Direction direction;
  private final TrainingData data;
  private final double stopShare;
  private final List<Lesson> lessons;

  DirectionCourse(TorchTagger tagger, Direction direction, TrainingData data, double stopShare) {
    this.tagger = tagger;
    this.direction = direction;
    this.data = data;
    this.stopShare = stopShare;
    this.lessons = lessons(data.train());
  }

  @Override
  public String name() {
    return Names.of(direction);
  }

  @Override
  public Parameters initialise(SplittableRandom random) {
    return tagger.initialise(random);
  }

  /**
   * Stopping is easy to learn and is nearly half of all lessons, so an epoch keeps only a share.
   */
  @Override
  public List<Lesson> samples(SplittableRandom random) {
    List<Lesson> samples = new ArrayList<>();
    List<Lesson> stops = new ArrayList<>();
    lessons.forEach(lesson -> (lesson.teachesStopping() ? stops : samples).add(lesson));
    Collections.shuffle(stops, new Random(random.nextLong()));
    samples.addAll(stops.subList(0, (int) Math.ceil(stopShare * stops.size())));
    return samples;
  }

  @Override
  public List<Lesson> devSamples() {
    return lessons(data.dev());
  }

  @Override
  public int length(Lesson lesson) {
    return lesson.words().size();
  }

  @Override
  public Tensor loss(Parameters parameters, List<Lesson> batch, Noise noise) {
    return tagger.loss(parameters, batch, noise);
  }

  @Override
  public Score devScore(Parameters parameters) {
    return Predictions.score(tagger.predict(parameters, data.dev()), data.dev());
  }

  private List<Lesson> lessons(List<Example> examples) {
    return examples.stream()
        .flatMap(example -> Lesson.of(example, direction, tagger.tags()).stream())
        .toList();
  }
}
