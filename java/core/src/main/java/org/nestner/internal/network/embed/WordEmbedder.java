package org.nestner.internal.network.embed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.Int8Table;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.WordBatch;

/** Looks each word up in a table, trained or {@linkplain VectorsConfig pretrained}. */
public final class WordEmbedder implements Embedder {
  static final String TYPE = "words";

  private static final String WEIGHT = "weight";

  /**
   * A trained table of words in lower case; {@code vocabulary} names a file of the model folder.
   */
  public record Config(String vocabulary, int width) implements EmbedderConfig {
    static Config read(JsonObject json) {
      return new Config(
          json.string("vocabulary"), json.integer("width", 1, NetworkConfig.LARGEST_SIZE));
    }

    @Override
    public boolean isTrained() {
      return true;
    }

    @Override
    public ObjectNode toJson() {
      return Json.object().put("type", TYPE).put("vocabulary", vocabulary).put("width", width);
    }

    @Override
    public Embedder load(LayerLoader layers) {
      Vocabulary words = layers.folder().vocabulary(vocabulary);
      return new WordEmbedder(
          words,
          onDevice(layers, words.rows(), width),
          List.of((all, word) -> all.row(key(word))),
          Casing.AS_WRITTEN);
    }
  }

  /** Where the rows are kept. */
  interface Table {
    Lookup rows(Workspace workspace, int[] rows);
  }

  /** One way to choose a word's row. */
  interface RowRule {
    int row(Vocabulary vocabulary, String word);
  }

  private final Vocabulary vocabulary;
  private final Table table;
  private final List<RowRule> rules;
  private final Casing casing;

  /** The rows that the rules choose stand side by side. */
  WordEmbedder(Vocabulary vocabulary, Table table, List<RowRule> rules, Casing casing) {
    this.vocabulary = vocabulary;
    this.table = table;
    this.rules = rules;
    this.casing = casing;
  }

  static Table onDevice(LayerLoader layers, int rows, int columns) {
    Tensor table = layers.device().constant(layers.matrix(WEIGHT, rows, columns));
    return (workspace, wanted) -> Lookup.of(table, RowLists.single(wanted));
  }

  /** For a table so large that most rows are never read: in int8, it stays so, on the host. */
  static Table asStored(LayerLoader layers, int rows, int columns) {
    Int8Table table =
        layers.weights().int8Table(layers.prefix() + WEIGHT, rows, columns).orElse(null);
    if (table == null) {
      return onDevice(layers, rows, columns);
    }
    return (workspace, wanted) ->
        Lookup.of(workspace.upload(table.rows(wanted)), RowLists.all(wanted.length));
  }

  /** The entry that stands for a word in a trained table. */
  public static String key(String word) {
    return word.toLowerCase(Locale.ROOT);
  }

  @Override
  public boolean isContextual() {
    return false;
  }

  @Override
  public Casing casing() {
    return casing;
  }

  @Override
  public boolean knows(String word) {
    return rules.get(0).row(vocabulary, word) != Vocabulary.UNKNOWN;
  }

  @Override
  public List<Lookup> embed(Workspace workspace, WordBatch batch) {
    List<Lookup> lookups = new ArrayList<>(rules.size());
    for (RowRule rule : rules) {
      int[] rows = new int[batch.words().size()];
      Arrays.setAll(rows, i -> rule.row(vocabulary, batch.words().get(i)));
      Lookup lookup = table.rows(workspace, rows);
      lookups.add(lookup.shifted(lookups.size() * lookup.width()));
    }
    return lookups;
  }
}
