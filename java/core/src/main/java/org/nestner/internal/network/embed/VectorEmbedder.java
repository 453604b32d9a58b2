package org.nestner.internal.network.embed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

/** Looks each word up in a frozen table of pretrained vectors, trying the spellings Flair tries. */
public final class VectorEmbedder implements Embedder {
  static final String TYPE = "vectors";

  private static final Pattern DIGIT = Pattern.compile("\\p{Nd}");

  /** Its config; {@code vocabulary} names a file of the model folder. */
  public record Config(String vocabulary, int width) implements EmbedderConfig {
    static Config read(JsonObject json) {
      return new Config(
          json.string("vocabulary"), json.integer("width", 1, NetworkConfig.LARGEST_SIZE));
    }

    @Override
    public ObjectNode toJson() {
      return Json.object().put("type", TYPE).put("vocabulary", vocabulary).put("width", width);
    }

    @Override
    public Embedder load(LayerLoader layers) {
      Vocabulary words = layers.folder().vocabulary(vocabulary);
      return new VectorEmbedder(
          words, layers.device().constant(layers.matrix("weight", words.rows(), width)));
    }
  }

  private final Vocabulary vocabulary;
  private final Tensor table;

  private VectorEmbedder(Vocabulary vocabulary, Tensor table) {
    this.vocabulary = vocabulary;
    this.table = table;
  }

  /** The entries that may stand for a word, best first. */
  public static List<String> spellings(String word) {
    String lower = word.toLowerCase(Locale.ROOT);
    Matcher digits = DIGIT.matcher(lower);
    return List.of(word, lower, digits.replaceAll("#"), digits.replaceAll("0"));
  }

  @Override
  public boolean isContextual() {
    return false;
  }

  @Override
  public List<Lookup> embed(Workspace workspace, WordBatch batch) {
    int[] rows = new int[batch.words().size()];
    Arrays.setAll(rows, i -> row(batch.words().get(i)));
    return List.of(Lookup.of(table, RowLists.single(rows)));
  }

  private int row(String word) {
    int row = vocabulary.row(word);
    if (row != Vocabulary.UNKNOWN) {
      return row;
    }
    for (String spelling : spellings(word)) {
      row = vocabulary.row(spelling);
      if (row != Vocabulary.UNKNOWN) {
        break;
      }
    }
    return row;
  }
}
