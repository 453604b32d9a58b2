package org.nestner.importer.internal.flair;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.importer.internal.container.Pickled;
import org.nestner.importer.internal.container.StoredTensor;
import org.nestner.importer.internal.part.ModelPart;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.embed.VectorsConfig;

/** Copies the table of a {@code WordEmbeddings}, with the unknown word's row first. */
final class WordTables {
  private static final double NORM_EPSILON = 1e-5;

  private WordTables() {}

  static EmbedderConfig copy(Pickled embeddings, Checkpoint weights, ModelPart part) {
    if (embeddings.has("field")) {
      throw embeddings.invalid(
          "looks up the label \"%s\", which is not supported; only looking up the word is"
              .formatted(embeddings.get("field").string()));
    }
    Optional<Pickled> gensim = embeddings.find("precomputed_word_embeddings");
    StoredTensor table =
        gensim.map(WordTables::gensimTable).orElseGet(() -> torchTable(embeddings, weights));
    int width = table.columns();
    int known = gensim.isPresent() ? table.rows() : table.rows() - 1;
    Pickled owner = gensim.orElse(embeddings);
    List<String> words =
        words(owner.find("key_to_index").orElseGet(() -> owner.get("vocab")), known);
    boolean normalised = embeddings.flag("stable", false);
    part.matrix(
        "weight",
        known + 1,
        width,
        sink -> {
          Consumer<float[]> rows =
              normalised ? normaliser(width, weights.under("layer_norm.")).andThen(sink) : sink;
          if (gensim.isPresent()) {
            rows.accept(new float[width]);
          } else {
            table.feedRows(known, known + 1, rows);
          }
          table.feedRows(0, known, rows);
        });
    return new VectorsConfig(part.vocabulary("vectors", words), width, false, false);
  }

  private static StoredTensor gensimTable(Pickled vectors) {
    return vectors.find("syn0").orElseGet(() -> vectors.get("vectors")).tensor();
  }

  /** Some releases keep a table that stays on the CPU out of the state dict. */
  private static StoredTensor torchTable(Pickled embeddings, Checkpoint weights) {
    return embeddings.has("embedding") && !weights.has("embedding.weight")
        ? embeddings.get("embedding").get("weight").tensor()
        : weights.tensor("embedding.weight");
  }

  /** The word of each row. A row that no word leads to gets the empty string. */
  private static List<String> words(Pickled vocabulary, int rows) {
    String[] words = new String[rows];
    Arrays.fill(words, "");
    vocabulary.forEach(
        (word, entry) -> {
          int row = entry.find("index").orElse(entry).integer(0, rows - 1);
          if (!words[row].isEmpty()) {
            throw vocabulary.invalid("gives row " + row + " to two words, which is not supported");
          }
          words[row] = word;
        });
    return Arrays.asList(words);
  }

  /** The layer norm of {@code stable=True} depends on the row alone, so it is applied here. */
  private static Consumer<float[]> normaliser(int width, Checkpoint norm) {
    float[] gain = parameter(norm, "weight", width, 1);
    float[] bias = parameter(norm, "bias", width, 0);
    return values -> normalise(values, gain, bias);
  }

  private static void normalise(float[] values, float[] gain, float[] bias) {
    int width = gain.length;
    for (int row = 0; row < values.length; row += width) {
      double mean = 0;
      for (int i = 0; i < width; i++) {
        mean += values[row + i] / (double) width;
      }
      double variance = 0;
      for (int i = 0; i < width; i++) {
        variance += (values[row + i] - mean) * (values[row + i] - mean) / width;
      }
      double scale = 1 / Math.sqrt(variance + NORM_EPSILON);
      for (int i = 0; i < width; i++) {
        values[row + i] = (float) ((values[row + i] - mean) * scale * gain[i] + bias[i]);
      }
    }
  }

  private static float[] parameter(Checkpoint norm, String name, int width, float ifMissing) {
    if (norm.has(name)) {
      return norm.tensor(name).requireShape(width).weights();
    }
    float[] values = new float[width];
    Arrays.fill(values, ifMissing);
    return values;
  }
}
