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
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.WordBatch;

/** Looks each word up in a table, trained or {@linkplain VectorsConfig pretrained}. */
public final class WordEmbedder implements Embedder {
  static final String TYPE = "words";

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
      return new WordEmbedder(
          layers, vocabulary, width, List.of((words, word) -> words.row(key(word))));
    }
  }

  /** One way to choose a word's row. */
  interface RowRule {
    int row(Vocabulary vocabulary, String word);
  }

  private final Vocabulary vocabulary;
  private final Tensor table;
  private final List<RowRule> rules;

  /** The rows that the rules choose stand side by side. */
  WordEmbedder(LayerLoader layers, String vocabularyFile, int columns, List<RowRule> rules) {
    this.vocabulary = layers.folder().vocabulary(vocabularyFile);
    this.table = layers.device().constant(layers.matrix("weight", vocabulary.rows(), columns));
    this.rules = rules;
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
  public List<Lookup> embed(Workspace workspace, WordBatch batch) {
    List<Lookup> lookups = new ArrayList<>(rules.size());
    for (RowRule rule : rules) {
      int[] rows = new int[batch.words().size()];
      Arrays.setAll(rows, i -> rule.row(vocabulary, batch.words().get(i)));
      lookups.add(Lookup.of(table, RowLists.single(rows)).shifted(lookups.size() * table.width()));
    }
    return lookups;
  }
}
