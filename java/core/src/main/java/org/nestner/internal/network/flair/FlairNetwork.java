package org.nestner.internal.network.flair;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Crf;
import org.nestner.internal.backend.CrfScores;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.nesting.Pass;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.LstmLayer;
import org.nestner.internal.network.LstmSizes;
import org.nestner.internal.network.LstmStack;
import org.nestner.internal.network.Window;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.crf.CrfNetwork;
import org.nestner.internal.network.embed.EmbedderStack;

/** One pass of embedders, a reprojection, an LSTM, a linear layer, and a CRF or a softmax. */
final class FlairNetwork implements CrfNetwork {
  // Flair reads any length at once; windows only bound the memory that one sentence takes.
  private static final int WINDOW_WORDS = 1024;
  private static final int WINDOW_OVERLAP = 128;

  private final TagSet tags;
  private final EmbedderStack embedders;
  private final List<Dense> beforeLstm = new ArrayList<>();
  private final @Nullable LstmStack lstm;
  private final Dense output;
  private final Crf crf;

  FlairNetwork(FlairConfig config, FlairTags rules, LayerLoader loader) {
    tags = TagSet.imported(rules, rules.labels().size());
    embedders = new EmbedderStack(config.embedders(), embedder -> true, loader);
    int width = config.embeddingWidth();
    if (config.reprojection() > 0) {
      beforeLstm.add(loader.dense("reprojection", width, config.reprojection()));
      width = config.reprojection();
    }
    LstmSizes sizes = config.lstm();
    if (sizes == null) {
      lstm = null;
    } else {
      LayerLoader layers = loader.under("lstm.");
      LstmLayer first = layers.lstm(0, width, sizes.hidden(), sizes.directions());
      beforeLstm.add(loader.dense(first.input(), first.bias()));
      lstm = new LstmStack(first.recurrence(), sizes.layers(), layers);
      width = first.recurrence().outputs();
    }
    output = loader.exact().dense("output", width, rules.size());
    crf = loader.device().crf(scores(config, rules, loader));
  }

  @Override
  public TagSet tags() {
    return tags;
  }

  @Override
  public boolean knows(String word) {
    return embedders.knows(word);
  }

  @Override
  public OptionalInt passLimit() {
    return OptionalInt.of(1);
  }

  @Override
  public List<Window> windows(List<String> words) {
    return Window.over(words.size(), WINDOW_WORDS, WINDOW_OVERLAP);
  }

  @Override
  public Encoding encode(Workspace shared, WordBatch batch) {
    return (tagger, workspace) ->
        new Tagger() {
          @Override
          public Tensor emissions(Pass onlyPass) {
            return run(workspace, batch);
          }

          @Override
          public Crf crf() {
            return crf;
          }
        };
  }

  private Tensor run(Workspace workspace, WordBatch batch) {
    Tensor current = workspace.gather(embedders.embed(workspace, batch));
    for (Dense layer : beforeLstm) {
      try (Tensor input = current) {
        current = workspace.linear(input, layer, Activation.NONE);
      }
    }
    try (Tensor states = lstm == null ? current : lstm.run(workspace, current, batch.sentences())) {
      return workspace.linear(states, output, Activation.NONE);
    }
  }

  /** Flair's CRF allows ill-formed sequences, and keeps its first and last scores as two tags. */
  private static CrfScores scores(FlairConfig config, FlairTags rules, LayerLoader loader) {
    int size = rules.size();
    float[] start = new float[size];
    float[] end = new float[size];
    if (!config.crf()) {
      return new CrfScores(Matrix.zeros(size, size), start, end, rules.groups());
    }
    Matrix transitions = loader.matrix("crf.transitions", size, size).transposed();
    int startTag = config.tags().indexOf(FlairTags.START);
    int stopTag = config.tags().indexOf(FlairTags.STOP);
    for (int tag = 0; tag < size; tag++) {
      start[tag] = transitions.get(startTag, tag);
      end[tag] = transitions.get(tag, stopTag);
    }
    return new CrfScores(transitions, start, end, rules.groups());
  }
}
