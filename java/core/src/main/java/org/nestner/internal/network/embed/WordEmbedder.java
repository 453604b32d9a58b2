package org.nestner.internal.network.embed;

import com.fasterxml.jackson.databind.node.ObjectNode;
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

/** Looks each word up in a table, in lower case. */
public final class WordEmbedder implements Embedder {
  static final String TYPE = "words";

  /** Its config; {@code vocabulary} names a file of the model folder. */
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
          words, layers.device().constant(layers.matrix("weight", words.rows(), width)));
    }
  }

  private final Vocabulary vocabulary;
  private final Tensor table;

  private WordEmbedder(Vocabulary vocabulary, Tensor table) {
    this.vocabulary = vocabulary;
    this.table = table;
  }

  /** The vocabulary entry that stands for a word. */
  public static String key(String word) {
    return word.toLowerCase(Locale.ROOT);
  }

  @Override
  public boolean isContextual() {
    return false;
  }

  @Override
  public List<Lookup> embed(Workspace workspace, WordBatch batch) {
    int[] rows = new int[batch.words().size()];
    Arrays.setAll(rows, i -> vocabulary.row(key(batch.words().get(i))));
    return List.of(Lookup.of(table, RowLists.single(rows)));
  }
}
