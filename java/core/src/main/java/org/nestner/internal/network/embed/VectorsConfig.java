package org.nestner.internal.network.embed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.network.LayerLoader;
import org.nestner.internal.network.NetworkConfig;

/**
 * A frozen table of pretrained vectors, in which a word is tried in the spellings that Flair tries.
 *
 * @param vocabulary a file of the model folder
 * @param columns the width of the table
 * @param stems whether the vector of a word's stem follows its own
 * @param restoreCase whether the network reads a sentence in one letter case as the table usually
 *     spells its words
 */
public record VectorsConfig(String vocabulary, int columns, boolean stems, boolean restoreCase)
    implements EmbedderConfig {
  static final String TYPE = "vectors";

  private static final Pattern DIGIT = Pattern.compile("\\p{Nd}");

  /** Shorter beginnings are entries only by chance. */
  private static final int SHORTEST_STEM = 4;

  /** Bounds the look-ups for a very long word. */
  private static final int LONGEST_STEM = 32;

  static VectorsConfig read(JsonObject json) {
    return new VectorsConfig(
        json.string("vocabulary"),
        json.integer("width", 1, NetworkConfig.LARGEST_SIZE),
        json.has("stems") && json.bool("stems"),
        json.has("restoreCase") && json.bool("restoreCase"));
  }

  /** The entries that may stand for a word, best first. */
  public static List<String> spellings(String word) {
    String lower = WordEmbedder.key(word);
    Matcher digits = DIGIT.matcher(lower);
    return List.of(word, lower, digits.replaceAll("#"), digits.replaceAll("0"));
  }

  @Override
  public int width() {
    return stems ? 2 * columns : columns;
  }

  @Override
  public ObjectNode toJson() {
    return Json.object()
        .put("type", TYPE)
        .put("vocabulary", vocabulary)
        .put("width", columns)
        .put("stems", stems)
        .put("restoreCase", restoreCase);
  }

  @Override
  public Embedder load(LayerLoader layers) {
    Vocabulary words = layers.folder().vocabulary(vocabulary);
    return new WordEmbedder(
        words,
        WordEmbedder.asStored(layers, words.rows(), columns),
        stems
            ? List.of(VectorsConfig::ownRow, VectorsConfig::stemRow)
            : List.of(VectorsConfig::ownRow),
        casing(words));
  }

  public Casing casing(Vocabulary words) {
    return restoreCase ? new UsualCasing(words) : Casing.AS_WRITTEN;
  }

  public static int ownRow(Vocabulary vocabulary, String word) {
    int row = vocabulary.row(word);
    if (row != Vocabulary.UNKNOWN) {
      return row;
    }
    // Nearly all other words end here, before the slow search for digits.
    row = vocabulary.row(WordEmbedder.key(word));
    if (row != Vocabulary.UNKNOWN || !DIGIT.matcher(word).find()) {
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

  /** The longest entry that the word starts with and goes on from: "Venus" for "Venusphase". */
  public static int stemRow(Vocabulary vocabulary, String word) {
    for (int end = Math.min(word.length() - 1, LONGEST_STEM); end >= SHORTEST_STEM; end--) {
      int row = vocabulary.row(word.substring(0, end));
      if (row != Vocabulary.UNKNOWN) {
        return row;
      }
    }
    return Vocabulary.UNKNOWN;
  }
}
