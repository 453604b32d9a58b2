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
import org.nestner.train.internal.loop.Task;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Padding;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

/**
 * What the transformer learns.
 *
 * @param encoderShare the encoder's learning rate, as a share of that of the rest
 */
record TransformerTask(
    TorchTransformer network, PassSampler sampler, TrainingData data, double encoderShare)
    implements Task<Sample> {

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
  public List<Sample> samples(SplittableRandom random) {
    return samples(data.train(), random);
  }

  @Override
  public List<Sample> devSamples() {
    return samples(data.dev(), new SplittableRandom(0));
  }

  @Override
  public int length(Sample sample) {
    return sample.example().words().size();
  }

  @Override
  public Tensor loss(Parameters parameters, List<Sample> batch, Noise noise) {
    int[] members =
        IntStream.range(0, batch.size())
            .flatMap(i -> batch.get(i).shown().stream().mapToInt(pass -> i))
            .toArray();
    List<Set<Span>> shown = batch.stream().flatMap(sample -> sample.shown().stream()).toList();
    WordBatch words = WordBatch.of(batch.stream().map(sample -> sample.example().words()).toList());
    TorchTransformer.Lower lower = network.lower(parameters, words, noise);
    Tensor emissions = network.emissions(parameters, lower, members, shown, noise);
    Sequences passes =
        Sequences.ofLengths(Arrays.stream(members).map(words.sentences()::length).toArray());
    int[] gold = new int[passes.rows()];
    for (int i = 0; i < members.length; i++) {
      int length = passes.length(i);
      Tensor own = emissions.detach().narrow(0, passes.start(i), length);
      List<Span> target =
          sampler.target(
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

  private List<Sample> samples(List<Example> examples, SplittableRandom random) {
    return examples.stream().map(example -> sampler.sample(example, random)).toList();
  }
}
