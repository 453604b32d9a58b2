package org.nestner.internal.network.embed;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.backend.Dense;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.LstmLayer;
import org.nestner.internal.network.LstmStack;
import org.nestner.internal.network.WordBatch;

/** Gives each word the state of a character language model that has just read it. */
final class LanguageModelEmbedder implements Embedder {
  // Counted in gate inputs, of which every character has four for each hidden unit.
  private static final int LARGEST_TABLE = 1 << 23;
  private static final int LARGEST_RUN = 1 << 26;

  private final LanguageModelConfig config;
  private final Vocabulary vocabulary;
  private final Tensor table;
  private final @Nullable Dense tableToGates;
  private final LstmStack stack;
  private final @Nullable Dense projection;
  private final int charactersInARun;

  LanguageModelEmbedder(LanguageModelConfig config, LayerLoader loader) {
    this.config = config;
    vocabulary = loader.folder().vocabulary(config.vocabulary());
    Matrix embeddings = loader.matrix("encoder.weight", vocabulary.rows(), config.characterWidth());
    LayerLoader rnn = loader.under("rnn.");
    LstmLayer first =
        rnn.lstm(0, config.characterWidth(), config.hidden(), Lstm.Directions.FORWARD);
    int gates = first.bias().length;
    // A multilingual alphabet would make the table of gate inputs larger than the model.
    boolean tabulated = (long) vocabulary.rows() * gates <= LARGEST_TABLE;
    table = loader.device().constant(tabulated ? first.gatesOf(embeddings) : embeddings);
    tableToGates = tabulated ? null : loader.exact().dense(first.input(), first.bias());
    stack = new LstmStack(first.recurrence(), config.layers(), rnn);
    projection =
        config.projection() > 0 ? loader.dense("proj", config.hidden(), config.projection()) : null;
    charactersInARun = Math.max(LARGEST_RUN / gates, 4 * loader.device().batchWords());
  }

  @Override
  public boolean isContextual() {
    return true;
  }

  /** Batches are sized in words, so one with long words is read in several runs. */
  @Override
  public List<Lookup> embed(Workspace workspace, WordBatch batch) {
    Sequences sentences = batch.sentences();
    List<Lookup> lookups = new ArrayList<>();
    List<CharacterStream> run = new ArrayList<>();
    int characters = 0;
    for (int i = 0; i < sentences.count(); i++) {
      run.add(
          CharacterStream.of(batch.words().subList(sentences.start(i), sentences.end(i)), config));
      characters += run.get(run.size() - 1).codePoints().length;
      if (characters >= charactersInARun || i + 1 == sentences.count()) {
        lookups.add(placed(read(workspace, run), sentences.end(i), sentences.rows()));
        run.clear();
        characters = 0;
      }
    }
    return lookups;
  }

  /** One row for each word of some sentences. */
  private Tensor read(Workspace workspace, List<CharacterStream> streams) {
    Sequences texts =
        Sequences.ofLengths(streams.stream().mapToInt(text -> text.codePoints().length).toArray());
    int[] characters = new int[texts.rows()];
    IntStream.Builder steps = IntStream.builder();
    for (int i = 0; i < streams.size(); i++) {
      int at = texts.start(i);
      for (int step : streams.get(i).stepOfWord()) {
        steps.add(at + step);
      }
      for (int codePoint : streams.get(i).codePoints()) {
        characters[at++] = vocabulary.row(Character.toString(codePoint));
      }
    }
    try (Tensor states = states(workspace, characters, texts)) {
      return through(workspace, rows(workspace, states, steps.build().toArray()), projection);
    }
  }

  private Tensor states(Workspace workspace, int[] characters, Sequences texts) {
    return tableToGates == null
        ? stack.run(workspace, List.of(Lookup.of(table, RowLists.single(characters))), texts)
        : stack.run(
            workspace, through(workspace, rows(workspace, table, characters), tableToGates), texts);
  }

  private static Tensor rows(Workspace workspace, Tensor source, int[] rows) {
    return workspace.gather(List.of(Lookup.of(source, RowLists.single(rows))));
  }

  private static Tensor through(Workspace workspace, Tensor input, @Nullable Dense layer) {
    if (layer == null) {
      return input;
    }
    try (input) {
      return workspace.linear(input, layer, Activation.NONE);
    }
  }

  /** Puts a run's words in the rows before {@code end}, and adds nothing to the other rows. */
  private static Lookup placed(Tensor words, int end, int rows) {
    int start = end - words.rows();
    int[] offsets = new int[rows + 1];
    Arrays.setAll(offsets, row -> Math.max(start, Math.min(row, end)) - start);
    return Lookup.of(
        words, new RowLists(offsets, IntStream.range(0, words.rows()).toArray(), false));
  }
}
