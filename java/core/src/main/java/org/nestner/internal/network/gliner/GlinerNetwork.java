package org.nestner.internal.network.gliner;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Formula;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.network.Decoding;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.LstmLayer;
import org.nestner.internal.network.LstmStack;
import org.nestner.internal.network.Network;
import org.nestner.internal.network.ScoredSpan;
import org.nestner.internal.network.Window;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.Workspaces;
import org.nestner.internal.network.transformer.PieceBatch;
import org.nestner.internal.network.transformer.PieceLayout;
import org.nestner.internal.network.transformer.Pooling;
import org.nestner.internal.text.Splitter;

/** Reads whole texts with the names of a call's labels, and scores their spans against those. */
final class GlinerNetwork implements Network {
  private record Recurrence(Dense input, LstmStack layers) {}

  private final GlinerConfig config;
  private final ProjectedEncoder encoder;
  private final @Nullable Recurrence recurrence;
  private final Scorer scorer;
  private final @Nullable LabelEncoder labelEncoder;

  GlinerNetwork(GlinerConfig config, LayerLoader loader) {
    this.config = config;
    int width = config.width();
    encoder = new ProjectedEncoder(config.encoder(), width, loader);
    recurrence = config.lstmLayers() == 0 ? null : recurrence(config, loader);
    scorer =
        config.head() == GlinerConfig.Head.SPAN
            ? new SpanScorer(config, loader)
            : new TokenScorer(config, loader);
    labelEncoder =
        config.labelEncoder() == null
            ? null
            : new LabelEncoder(
                new ProjectedEncoder(
                    config.labelEncoder(), width, loader.under(GlinerConfig.LABELS)),
                scorer);
  }

  @Override
  public List<List<ScoredSpan>> find(WordBatch batch, Decoding decoding, Workspaces workspaces) {
    WindowPlan plan = new WindowPlan(config, encoder, batch, decoding.options().labels());
    Sequences windows =
        Sequences.ofLengths(plan.parts().stream().mapToInt(part -> part.words().size()).toArray());
    List<Matrix> scores = new ArrayList<>();
    for (List<String> labels : plan.groups()) {
      scores.add(score(workspaces.main(), plan, labels, windows));
    }
    return new GlinerDecoder(scorer, plan, scores, decoding.options())
        .mentions(batch.sentences().count(), windows);
  }

  @Override
  public List<Window> windows(List<String> words) {
    return PieceLayout.readings(words);
  }

  @Override
  public boolean readsWholeTexts() {
    return true;
  }

  @Override
  public boolean knows(String word) {
    return encoder.layout().isOnePiece(word);
  }

  @Override
  public Optional<Splitter> ownSplitter() {
    return Optional.of(new GlinerSplitter(encoder.layout().tokenizer()));
  }

  @Override
  public int batchWords(Device device) {
    return device.transformerBatchWords();
  }

  private Matrix score(
      Workspace workspace, WindowPlan plan, List<String> labels, Sequences windows) {
    List<String> prompt = plan.prompt(labels);
    WordBatch prompted =
        WordBatch.of(
            plan.parts().stream()
                .map(part -> Stream.concat(prompt.stream(), part.words().stream()).toList())
                .toList());
    Sequences bounds = prompted.sentences();
    PieceBatch pieces = encoder.layout().lay(prompted, plan::ids);
    int[] wordRows =
        IntStream.range(0, bounds.count())
            .flatMap(i -> IntStream.range(bounds.start(i) + prompt.size(), bounds.end(i)))
            .toArray();
    try (Tensor states = encoder.states(workspace, pieces);
        Tensor words =
            recur(workspace, rows(workspace, pool(workspace, states, pieces), wordRows), windows);
        Tensor prepared =
            labelEncoder != null
                ? labelEncoder.prepared(workspace, labels, windows.count())
                : labelsInPrompt(workspace, states, pieces, bounds, labels.size())) {
      return scorer.score(workspace, words, prepared, windows);
    }
  }

  private Tensor labelsInPrompt(
      Workspace workspace, Tensor states, PieceBatch pieces, Sequences bounds, int count) {
    int shift = config.prompt() != null && config.prompt().readsMarker() ? 0 : 1;
    int[] labelRows =
        IntStream.range(0, bounds.count() * count)
            .map(i -> bounds.start(i / count) + 2 * (i % count) + shift)
            .toArray();
    try (Tensor vectors =
        rows(workspace, Pooling.FIRST.pool(workspace, states, pieces), labelRows)) {
      return scorer.prepareLabels(workspace, vectors);
    }
  }

  private Tensor pool(Workspace workspace, Tensor states, PieceBatch pieces) {
    return switch (config.pooling()) {
      case FIRST -> Pooling.FIRST.pool(workspace, states, pieces);
      case LAST -> Pooling.LAST.pool(workspace, states, pieces);
      case MEAN -> Pooling.MEAN.pool(workspace, states, pieces);
      case MAX -> largest(workspace, states, Pooling.MEAN.parts(pieces).get(0));
    };
  }

  /** Takes over the words' vectors. */
  private Tensor recur(Workspace workspace, Tensor words, Sequences windows) {
    if (recurrence == null) {
      return words;
    }
    try (words) {
      Tensor gates = workspace.linear(words, recurrence.input(), Activation.NONE);
      return recurrence.layers().run(workspace, gates, windows);
    }
  }

  /** Takes over the source. */
  private static Tensor rows(Workspace workspace, Tensor source, int[] rows) {
    try (source) {
      return workspace.gather(List.of(Lookup.of(source, RowLists.single(rows))));
    }
  }

  /** For each list, the largest value in each column of its rows. */
  private static Tensor largest(Workspace workspace, Tensor states, RowLists lists) {
    int[] offsets = lists.offsets();
    int longest =
        IntStream.range(0, lists.count()).map(i -> offsets[i + 1] - offsets[i]).max().orElse(1);
    Tensor largest = nthRows(workspace, states, lists, 0);
    for (int n = 1; n < longest; n++) {
      try (Tensor before = largest;
          Tensor next = nthRows(workspace, states, lists, n)) {
        largest = workspace.combine(Formula.MAXIMUM, before, next);
      }
    }
    return largest;
  }

  /** A shorter list gives its last row again. */
  private static Tensor nthRows(Workspace workspace, Tensor states, RowLists lists, int n) {
    int[] rows =
        IntStream.range(0, lists.count())
            .map(i -> lists.indices()[Math.min(lists.offsets()[i] + n, lists.offsets()[i + 1] - 1)])
            .toArray();
    return workspace.gather(List.of(Lookup.of(states, RowLists.single(rows))));
  }

  private static Recurrence recurrence(GlinerConfig config, LayerLoader loader) {
    LayerLoader own = loader.under(GlinerConfig.LSTM + ".");
    LstmLayer first = own.lstm(0, config.width(), config.width() / 2, Lstm.Directions.BOTH);
    return new Recurrence(
        loader.dense(first.input(), first.bias()),
        new LstmStack(first.recurrence(), config.lstmLayers(), own));
  }
}
