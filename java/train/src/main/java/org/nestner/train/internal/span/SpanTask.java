package org.nestner.train.internal.span;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.bytedeco.pytorch.Tensor;
import org.nestner.corpus.Score;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.network.ScoredSpan;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.span.SpanConfig;
import org.nestner.train.internal.data.Batches;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.loop.Task;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;

/** What a span network learns: a sentence is one sample. */
record SpanTask(TorchSpan network, TrainingData data, double threshold) implements Task<Example> {
  private static final int PREDICTION_BATCH = 48;

  @Override
  public String name() {
    return SpanConfig.ARCHITECTURE;
  }

  @Override
  public int shards() {
    return 2;
  }

  @Override
  public Parameters initialise(SplittableRandom random) {
    return network.initialise(random);
  }

  @Override
  public List<Example> samples(SplittableRandom random) {
    return data.train();
  }

  @Override
  public List<Example> devSamples() {
    return data.dev();
  }

  @Override
  public int length(Example sample) {
    return sample.words().size();
  }

  @Override
  public Tensor loss(Parameters parameters, List<Example> batch, Noise noise) {
    return network.loss(parameters, batch, noise);
  }

  @Override
  public Score devScore(Parameters parameters) {
    return devScores(parameters, List.of(threshold)).get(0);
  }

  /** One score for each threshold. */
  List<Score> devScores(Parameters parameters, List<Double> thresholds) {
    Score[] scores = new Score[thresholds.size()];
    Arrays.fill(scores, Score.ZERO);
    for (List<Example> examples : Batches.sorted(data.dev(), this::length, PREDICTION_BATCH)) {
      WordBatch batch = WordBatch.of(examples.stream().map(Example::words).toList());
      List<List<List<ScoredSpan>>> found = network.predict(parameters, batch, thresholds);
      for (int t = 0; t < scores.length; t++) {
        for (int i = 0; i < examples.size(); i++) {
          Set<Span> spans =
              found.get(t).get(i).stream().map(ScoredSpan::span).collect(Collectors.toSet());
          scores[t] = scores[t].plus(Score.of(spans, examples.get(i).mentions()));
        }
      }
    }
    return List.of(scores);
  }
}
