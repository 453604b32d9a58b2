package org.nestner.train.internal.span;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;
import org.nestner.Options;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.network.ScoredSpan;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.span.Candidates;
import org.nestner.internal.network.span.SpanClasses;
import org.nestner.internal.network.span.SpanConfig;
import org.nestner.internal.network.span.SpanDecoder;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.embed.TrainableStack;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Padding;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;
import org.nestner.train.internal.torch.TorchLstm;

/** The span network on libtorch. It prunes and decodes with the engine's own code. */
final class TorchSpan {
  /** The weight of the boundary scores' loss, beside the span classifier's. */
  private static final double BOUNDARY_WEIGHT = 0.5;

  /** Early in training nearly every span is a candidate, so a step classifies only a sample. */
  private static final double NEGATIVES_A_WORD = 0.7;

  private record Encoded(Tensor embeddings, Tensor states, Tensor boundaries) {}

  private final SpanRecipe recipe;
  private final TrainableStack embedders;
  private final SpanConfig config;
  private final List<TorchLstm> trunk;

  TorchSpan(SpanRecipe recipe, TrainableStack embedders, SpanConfig config) {
    this.recipe = recipe;
    this.embedders = embedders;
    this.config = config;
    this.trunk = TorchLstm.stack(config.embeddingWidth(), config.hidden(), config.layers());
  }

  Parameters initialise(SplittableRandom random) {
    Parameters parameters = new Parameters();
    embedders.initialise(parameters, random);
    trunk.forEach(layer -> layer.initialise(parameters.under(SpanConfig.TRUNK), random));
    parameters.addUniform(
        SpanConfig.LENGTHS, 1, random, SpanConfig.LENGTH_ROWS, SpanConfig.LENGTH_WIDTH);
    addLinear(
        parameters, SpanConfig.BOUNDARIES, 2 * config.hidden(), Candidates.BOUNDARY_SCORES, random);
    addLinear(parameters, SpanConfig.HIDDEN, config.spanWidth(), config.spanHidden(), random);
    addLinear(
        parameters, SpanConfig.CLASSES, config.spanHidden(), config.classes().count(), random);
    return parameters;
  }

  /** The classifier learns from the gold spans, and from the others that pruning now lets by. */
  Tensor loss(Parameters parameters, List<Example> examples, Noise noise) {
    WordBatch batch = WordBatch.of(examples.stream().map(Example::words).toList());
    Encoded encoded = encode(parameters, batch, noise);
    Matrix boundaries = Matrix.zeros(batch.words().size(), Candidates.BOUNDARY_SCORES);
    Candidates spans = new Candidates();
    IntStream.Builder classes = IntStream.builder();
    BitSet opensSentence = new BitSet();
    Set<List<Integer>> taken = new HashSet<>();
    for (int i = 0; i < examples.size(); i++) {
      int row = batch.sentences().start(i);
      opensSentence.set(spans.count());
      for (GoldRange range : GoldRange.of(examples.get(i))) {
        int first = row + range.start();
        int last = row + range.end() - 1;
        markBoundaries(boundaries, first, last);
        taken.add(List.of(first, last));
        spans.add(first, last);
        classes.add(config.classes().classOf(range.labels()));
      }
    }
    int goldSpans = spans.count();
    Candidates pruned = candidates(encoded, batch);
    double leftOut = 1 - NEGATIVES_A_WORD * batch.words().size() / Math.max(1, pruned.count());
    for (int i = 0; i < pruned.count(); i++) {
      if (!noise.happens(leftOut) && taken.add(List.of(pruned.first(i), pruned.last(i)))) {
        spans.add(pruned.first(i), pruned.last(i));
        classes.add(SpanClasses.NO_MENTION);
      }
    }
    // Pruning soon stops offering two neighbouring mentions as one, but on new text it does.
    for (int i = 1; i < goldSpans; i++) {
      int gap = spans.first(i) - spans.last(i - 1) - 1;
      boolean areNeighbours = gap >= 0 && gap <= 1 && !opensSentence.get(i);
      if (areNeighbours && taken.add(List.of(spans.first(i - 1), spans.last(i)))) {
        spans.add(spans.first(i - 1), spans.last(i));
        classes.add(SpanClasses.NO_MENTION);
      }
    }
    Tensor loss =
        torch
            .softplus(encoded.boundaries())
            .sub(encoded.boundaries().mul(Torch.of(boundaries)))
            .sum()
            .mul(new Scalar(BOUNDARY_WEIGHT));
    if (spans.count() == 0) {
      return loss;
    }
    Tensor wanted = Torch.indices(classes.build().toArray()).unsqueeze(1);
    return loss.sub(classify(parameters, encoded, spans).log_softmax(1).gather(1, wanted).sum());
  }

  /** For each threshold, the mentions of each sentence. */
  List<List<List<ScoredSpan>>> predict(
      Parameters parameters, WordBatch batch, List<Double> thresholds) {
    return Torch.withoutGradients(
        () -> {
          Encoded encoded = encode(parameters, batch, Noise.NONE);
          Candidates spans = candidates(encoded, batch);
          List<SpanDecoder> decoders =
              thresholds.stream()
                  .map(each -> new SpanDecoder(config.withThreshold(each), Options.defaults()))
                  .toList();
          if (spans.count() > 0) {
            Matrix scores = matrix(classify(parameters, encoded, spans));
            decoders.forEach(decoder -> decoder.add(spans, 0, scores));
          }
          return decoders.stream().map(decoder -> decoder.mentions(batch.sentences())).toList();
        });
  }

  private Encoded encode(Parameters parameters, WordBatch batch, Noise noise) {
    Padding padding = new Padding(batch.sentences());
    double dropout = recipe.variationalDropout();
    Tensor words = noise.dropRows(embedders.embed(parameters, batch, noise), recipe.wordDropout());
    Tensor embeddings = noise.variational(words, padding, dropout);
    Tensor states = embeddings;
    for (TorchLstm layer : trunk) {
      Tensor next = layer.states(parameters.under(SpanConfig.TRUNK), states, padding);
      states = noise.variational(next, padding, dropout);
    }
    return new Encoded(embeddings, states, linear(parameters, SpanConfig.BOUNDARIES, states));
  }

  private Candidates candidates(Encoded encoded, WordBatch batch) {
    return Candidates.of(matrix(encoded.boundaries()), batch.sentences(), config.longestSpan());
  }

  private static Tensor classify(Parameters parameters, Encoded encoded, Candidates spans) {
    int[] words = RowLists.all((int) encoded.states().size(0)).indices();
    Candidates.Rows rows = spans.rows(0, spans.count(), words);
    Tensor features =
        Torch.sideBySide(
            Torch.rows(encoded.states(), rows.firsts().indices()),
            Torch.rows(encoded.states(), rows.lasts().indices()),
            Torch.gather(encoded.embeddings(), rows.words()),
            Torch.rows(parameters.get(SpanConfig.LENGTHS), rows.lengths().indices()));
    return linear(
        parameters, SpanConfig.CLASSES, linear(parameters, SpanConfig.HIDDEN, features).relu());
  }

  private static void markBoundaries(Matrix targets, int first, int last) {
    targets.values()[first * targets.columns() + Candidates.STARTS] = 1;
    targets.values()[last * targets.columns() + Candidates.ENDS] = 1;
    for (int word = first; word <= last; word++) {
      targets.values()[word * targets.columns() + Candidates.INSIDE] = 1;
    }
  }

  private static void addLinear(
      Parameters parameters, String name, int inputs, int outputs, SplittableRandom random) {
    parameters.addUniform(name + ".weight", 1 / Math.sqrt(inputs), random, outputs, inputs);
    parameters.add(name + ".bias", new float[outputs], outputs);
  }

  private static Tensor linear(Parameters parameters, String name, Tensor input) {
    return torch.linear(
        input,
        parameters.get(name + ".weight"),
        new TensorOptional(parameters.get(name + ".bias")));
  }

  private static Matrix matrix(Tensor tensor) {
    return new Matrix((int) tensor.size(0), (int) tensor.size(1), Torch.values(tensor));
  }
}
