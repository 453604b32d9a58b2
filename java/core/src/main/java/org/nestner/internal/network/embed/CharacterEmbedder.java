package org.nestner.internal.network.embed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.List;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Lstm;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Sequences;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.LstmLayer;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.WordBatch;

/** Reads each word's spelling with a BiLSTM, and gives the last state of each direction. */
public final class CharacterEmbedder implements Embedder {
  static final String TYPE = "characters";

  /**
   * Its config.
   *
   * @param vocabulary names a file of the model folder
   * @param maxLength of a longer word, only this many characters are read, half from each end
   */
  public record Config(String vocabulary, int characterWidth, int hidden, int maxLength)
      implements EmbedderConfig {
    static Config read(JsonObject json) {
      return new Config(
          json.string("vocabulary"),
          json.integer("characterWidth", 1, NetworkConfig.LARGEST_SIZE),
          json.integer("hidden", 1, NetworkConfig.LARGEST_SIZE),
          json.integer("maxLength", 1, 256));
    }

    @Override
    public int width() {
      return 2 * hidden;
    }

    @Override
    public boolean isTrained() {
      return true;
    }

    @Override
    public ObjectNode toJson() {
      return Json.object()
          .put("type", TYPE)
          .put("vocabulary", vocabulary)
          .put("characterWidth", characterWidth)
          .put("hidden", hidden)
          .put("maxLength", maxLength);
    }

    @Override
    public Embedder load(LayerLoader layers) {
      Vocabulary characters = layers.folder().vocabulary(vocabulary);
      Matrix embeddings = layers.matrix("embedding.weight", characters.rows(), characterWidth);
      LstmLayer lstm = layers.under("lstm.").lstm(0, characterWidth, hidden, Lstm.Directions.BOTH);
      return new CharacterEmbedder(
          new Speller(characters, maxLength),
          layers.device().constant(lstm.gatesOf(embeddings)),
          lstm.recurrence());
    }
  }

  private final Speller speller;
  private final Tensor gateTable;
  private final Lstm lstm;

  private CharacterEmbedder(Speller speller, Tensor gateTable, Lstm lstm) {
    this.speller = speller;
    this.gateTable = gateTable;
    this.lstm = lstm;
  }

  @Override
  public boolean isContextual() {
    return false;
  }

  @Override
  public List<Lookup> embed(Workspace workspace, WordBatch batch) {
    Speller.Spellings spellings = speller.spell(batch.words());
    Sequences words = spellings.words();
    Lookup gates = Lookup.of(gateTable, RowLists.single(spellings.characters()));
    Tensor states = workspace.lstmOfSum(List.of(gates), lstm, words);
    int[] firsts = Arrays.copyOf(words.bounds(), words.count());
    int[] lasts = new int[words.count()];
    Arrays.setAll(lasts, word -> words.end(word) - 1);
    int hidden = lstm.hidden();
    return List.of(
        new Lookup(states, RowLists.single(lasts), 0, hidden, 0),
        new Lookup(states, RowLists.single(firsts), hidden, hidden, hidden));
  }
}
