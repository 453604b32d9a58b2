package org.nestner.train.internal.transformer;

import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;
import org.jspecify.annotations.Nullable;
import org.nestner.Precision;
import org.nestner.corpus.Score;
import org.nestner.internal.ejml.PlainCrf;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.nesting.History;
import org.nestner.internal.nesting.Iteration;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.Span;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.PieceBatch;
import org.nestner.internal.network.transformer.PieceLayout;
import org.nestner.internal.network.transformer.TransformerConfig;
import org.nestner.internal.tokenizer.Tokenizer;
import org.nestner.train.internal.data.Batches;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;
import org.nestner.train.internal.torch.TorchCrf;

/** The iterative transformer on libtorch. */
final class TorchTransformer {
  private static final int PREDICTION_BATCH = 32;

  /** Some sentences, run as far as the tag layer. */
  record Lower(PieceBatch pieces, Tensor states) {}

  private final TransformerConfig config;
  private final TorchEncoder encoder;
  private final PieceLayout layout;
  private final TagSet tags;
  private final @Nullable TagSet shownTags;
  private final TorchCrf crf;
  private final double dropout;

  TorchTransformer(
      TransformerConfig config,
      TorchEncoder encoder,
      Tokenizer tokenizer,
      int labels,
      double dropout) {
    TransformerConfig.Feedback feedback = config.feedback();
    this.config = config;
    this.encoder = encoder;
    this.layout = new PieceLayout(config.encoder(), tokenizer);
    this.tags = new TagSet(config.scheme(), labels);
    this.shownTags = feedback == null ? null : new TagSet(feedback.scheme(), labels);
    this.crf = new TorchCrf(tags);
    this.dropout = dropout;
  }

  TransformerConfig config() {
    return config;
  }

  TagSet tags() {
    return tags;
  }

  TorchCrf crf() {
    return crf;
  }

  Parameters initialise(SplittableRandom random) {
    Parameters parameters = new Parameters(Torch.fastestDevice());
    encoder.initialise(parameters);
    int width = config.encoder().width();
    if (shownTags != null) {
      parameters.addUniform(
          TransformerConfig.TAG_EMBEDDINGS,
          Math.sqrt(6.0 / width),
          random,
          shownTags.size(),
          width);
    }
    int inputs = config.wordWidth();
    parameters.addUniform(
        TransformerConfig.HEAD + ".weight", 1 / Math.sqrt(inputs), random, tags.size(), inputs);
    parameters.add(TransformerConfig.HEAD + ".bias", new float[tags.size()], tags.size());
    crf.initialise(parameters);
    return parameters;
  }

  void export(Parameters parameters, ModelFolderWriter writer, Precision storage) {
    encoder.export(parameters, writer, storage);
    parameters
        .only(name -> !name.startsWith(EncoderConfig.PREFIX))
        .export(writer.weights(), "", Precision.FP32);
  }

  Lower lower(Parameters parameters, WordBatch batch, Noise noise) {
    PieceBatch pieces = layout.lay(batch);
    return new Lower(pieces, encoder.lower(parameters, batch, pieces, config.lowerLayers(), noise));
  }

  /**
   * The tag scores of each word in some passes.
   *
   * @param members for each pass, its sentence
   * @param shown for each pass, the mentions found before it
   */
  Tensor emissions(
      Parameters parameters,
      Lower lower,
      int[] members,
      List<? extends Set<Span>> shown,
      Noise noise) {
    PieceBatch pieces = lower.pieces().select(members);
    Tensor input = Torch.rows(lower.states(), lower.pieces().rowsOf(members));
    if (shownTags != null) {
      Tensor table = parameters.get(TransformerConfig.TAG_EMBEDDINGS);
      input = input.add(Torch.gather(table, pieces.tagsOf(shown, shownTags)));
    }
    Tensor states = encoder.finish(parameters, input, pieces, config.lowerLayers(), noise);
    Tensor words =
        Torch.sideBySide(
            config.pooling().parts(pieces).stream()
                .map(part -> Torch.gather(states, part))
                .toArray(Tensor[]::new));
    return torch.linear(
        noise.dropout(words, dropout),
        parameters.get(TransformerConfig.HEAD + ".weight"),
        new TensorOptional(parameters.get(TransformerConfig.HEAD + ".bias")));
  }

  float[] emissions(Parameters parameters, Lower lower, Pass pass) {
    List<Set<Span>> found = pass.histories().stream().map(h -> h.found().keySet()).toList();
    return Torch.withoutGradients(
        () -> Torch.values(emissions(parameters, lower, pass.members(), found, Noise.NONE)));
  }

  /** Runs the iterative loop over each sentence, and scores what it finds. */
  Score score(Parameters parameters, List<Example> examples) {
    Score score = Score.ZERO;
    for (List<Example> batch :
        Batches.sorted(examples, example -> example.words().size(), PREDICTION_BATCH)) {
      List<History> found = Torch.withoutGradients(() -> predict(parameters, batch));
      for (int i = 0; i < batch.size(); i++) {
        score = score.plus(Score.of(found.get(i).found().keySet(), batch.get(i).mentions()));
      }
    }
    return score;
  }

  private List<History> predict(Parameters parameters, List<Example> examples) {
    WordBatch batch = WordBatch.of(examples.stream().map(Example::words).toList());
    Lower lower = lower(parameters, batch, Noise.NONE);
    PlainCrf decoder = crf.decoder(parameters);
    return Iteration.run(
        pass -> decoder.decode(emissions(parameters, lower, pass), pass.sentences()),
        batch.sentences(),
        tags,
        OptionalInt.of(shownTags == null ? 1 : Iteration.RUNAWAY_PASSES));
  }
}
