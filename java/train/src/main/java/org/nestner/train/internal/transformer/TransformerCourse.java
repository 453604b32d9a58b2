package org.nestner.train.internal.transformer;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.nestner.corpus.Score;
import org.nestner.internal.backend.Decoded;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.TransformerConfig;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.loop.Course;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Padding;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

/**
 * What the transformer learns.
 *
 * @param encoderShare the encoder's learning rate, as a share of that of the rest
 */
record TransformerCourse(
    TorchTransformer network, Curriculum curriculum, TrainingData data, double encoderShare)
    implements Course<Visit> {

  @Override
  public String name() {
    return TransformerConfig.ARCHITECTURE;
  }

  @Override
  public Parameters initialise(SplittableRandom random) {
    return network.initialise(random);
  }

  @Override
  public double rateShare(String parameter) {
    return parameter.startsWith(EncoderConfig.PREFIX) ? encoderShare : 1;
  }

  @Override
  public List<Visit> samples(SplittableRandom random) {
    return visits(data.train(), random);
  }

  @Override
  public List<Visit> devSamples() {
    return visits(data.dev(), new SplittableRandom(0));
  }

  @Override
  public int length(Visit visit) {
    return visit.example().words().size();
  }

  @Override
  public Tensor loss(Parameters parameters, List<Visit> batch, Noise noise) {
    int[] members =
        IntStream.range(0, batch.size())
            .flatMap(i -> batch.get(i).shown().stream().mapToInt(pass -> i))
            .toArray();
    List<Set<Span>> shown = batch.stream().flatMap(visit -> visit.shown().stream()).toList();
    WordBatch words = WordBatch.of(batch.stream().map(visit -> visit.example().words()).toList());
    TorchTransformer.Lower lower = network.lower(parameters, words, noise);
    Tensor emissions = network.emissions(parameters, lower, members, shown, noise);
    Sequences passes =
        Sequences.ofLengths(Arrays.stream(members).map(words.sentences()::length).toArray());
    int[] gold = new int[passes.rows()];
    for (int i = 0; i < members.length; i++) {
      int length = passes.length(i);
      Tensor own = emissions.detach().narrow(0, passes.start(i), length);
      List<Span> target =
          curriculum.target(
              batch.get(members[i]).example(), shown.get(i), () -> prediction(parameters, own));
      System.arraycopy(network.tags().encode(target, length), 0, gold, passes.start(i), length);
    }
    return network.crf().loss(parameters, emissions, gold, new Padding(passes));
  }

  @Override
  public Score devScore(Parameters parameters) {
    return network.score(parameters, data.dev());
  }

  private List<Span> prediction(Parameters parameters, Tensor emissions) {
    Sequences whole = Sequences.ofLengths((int) emissions.size(0));
    Decoded path = network.crf().decoder(parameters).decode(Torch.values(emissions), whole);
    return network.tags().decode(path.tags());
  }

  private List<Visit> visits(List<Example> examples, SplittableRandom random) {
    return examples.stream().map(example -> curriculum.visit(example, random)).toList();
  }
}
