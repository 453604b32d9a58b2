package org.nestner.train.internal.embed;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.embed.Casing;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.embed.VectorsConfig;
import org.nestner.internal.network.embed.WordEmbedder;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

/**
 * A table of words whose rows are a trained projection of pretrained vectors. A row is made from
 * both "shell" and "Shell", and from how frequent each is. The projection is applied to every word
 * on export, so the model holds only a narrow table.
 */
public final class ProjectedVectors implements TrainableEmbedder {
  private static final String PROJECTION = "projection";

  /** The length to which each pretrained vector is scaled. */
  private static final float LENGTH = 6;

  /** Rarer words are sometimes shown as unknown, since new text has more of those. */
  private static final int FREQUENT_WORDS = 30_000;

  private static final double RARE_WORD_DROPOUT = 0.1;
  private static final int ROWS_AT_ONCE = 4096;

  /** Its recipe entry, which has the keys of a frozen table. */
  public static final class Settings implements EmbedderRecipe {
    private final FrozenVectors table;
    private final int width;

    Settings(JsonObject json, Path folder) {
      table =
          FrozenVectors.read(json, folder, !json.has("restoreCase") || !json.bool("restoreCase"));
      width = json.integer("width", 1, 4096);
    }

    @Override
    public TrainableEmbedder build(TrainingData data, String fileSuffix, Consumer<String> log) {
      String file = "vectors" + fileSuffix + ".json";
      return new ProjectedVectors(
          table.readVectors(data, log),
          table.lowerCase(),
          new VectorsConfig(file, width, table.stems(), table.restoreCase()));
    }
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Spelling(float[] vector, int rank) {}

  private final VectorsConfig config;
  private final Vocabulary vocabulary;
  private final int sourceWidth;
  private final int ranks;

  /** For each entry, its own spelling, and the most frequent one in another letter case. */
  private final List<@Nullable Spelling[]> entries;

  private ProjectedVectors(Map<String, float[]> vectors, boolean lowerCase, VectorsConfig config) {
    Map<String, Map<String, Spelling>> byKey = new HashMap<>();
    int rank = 0;
    for (Map.Entry<String, float[]> word : vectors.entrySet()) {
      byKey
          .computeIfAbsent(WordEmbedder.key(word.getKey()), unused -> new LinkedHashMap<>(2))
          .put(word.getKey(), new Spelling(scaled(word.getValue()), rank++));
    }
    List<String> words =
        vectors.keySet().stream()
            .map(word -> lowerCase ? WordEmbedder.key(word) : word)
            .distinct()
            .filter(word -> !FrozenVectors.isUnreachable(word))
            .toList();
    this.config = config;
    ranks = rank;
    sourceWidth = vectors.values().iterator().next().length;
    entries =
        words.stream()
            .map(word -> ownAndOther(word, byKey.getOrDefault(WordEmbedder.key(word), Map.of())))
            .toList();
    vocabulary = new Vocabulary(words);
  }

  private static @Nullable Spelling[] ownAndOther(String word, Map<String, Spelling> spellings) {
    Optional<String> other =
        spellings.keySet().stream().filter(spelling -> !spelling.equals(word)).findFirst();
    return new @Nullable Spelling[] {spellings.get(word), other.map(spellings::get).orElse(null)};
  }

  @Override
  public EmbedderConfig config() {
    return config;
  }

  @Override
  public String fingerprint() {
    return Integer.toHexString(vocabulary.entries().hashCode());
  }

  @Override
  public Casing casing() {
    return config.casing(vocabulary);
  }

  @Override
  public void initialise(Parameters parameters, SplittableRandom random) {
    parameters.addUniform(PROJECTION, 1 / LENGTH, random, config.columns(), inputs());
  }

  @Override
  public Tensor embed(Parameters parameters, WordBatch batch, Noise noise) {
    WordBatch.Rows distinct = batch.distinct();
    List<String> words = distinct.batch().words();
    int[] rows =
        words.stream()
            .mapToInt(word -> VectorsConfig.ownRow(vocabulary, word))
            .map(
                row ->
                    row > FREQUENT_WORDS && noise.happens(RARE_WORD_DROPOUT)
                        ? Vocabulary.UNKNOWN
                        : row)
            .toArray();
    Tensor vectors = project(parameters, rows);
    if (config.stems()) {
      int[] stems =
          words.stream().mapToInt(word -> VectorsConfig.stemRow(vocabulary, word)).toArray();
      vectors = Torch.sideBySide(vectors, project(parameters, stems));
    }
    return Torch.rows(vectors, distinct.rowOfWord());
  }

  @Override
  public void fold(Parameters trained) {
    int width = config.columns();
    float[] table = new float[vocabulary.rows() * width];
    for (int from = 0; from < vocabulary.rows(); from += ROWS_AT_ONCE) {
      int[] rows =
          IntStream.range(from, Math.min(vocabulary.rows(), from + ROWS_AT_ONCE)).toArray();
      float[] values = Torch.withoutGradients(() -> Torch.values(project(trained, rows)));
      System.arraycopy(values, 0, table, from * width, values.length);
    }
    trained.remove(PROJECTION);
    trained.add("weight", table, vocabulary.rows(), width);
  }

  @Override
  public void export(ModelFolderWriter writer) {
    writer.file(config.vocabulary(), vocabulary.toBytes());
  }

  private int inputs() {
    return 2 * (sourceWidth + 1);
  }

  private Tensor project(Parameters parameters, int[] rows) {
    Matrix inputs = Matrix.zeros(rows.length, inputs());
    for (int i = 0; i < rows.length; i++) {
      for (int form = 0; form < 2 && rows[i] != Vocabulary.UNKNOWN; form++) {
        Spelling spelling = entries.get(rows[i] - 1)[form];
        if (spelling != null) {
          int at = i * inputs() + form * (sourceWidth + 1);
          System.arraycopy(spelling.vector(), 0, inputs.values(), at, sourceWidth);
          inputs.values()[at + sourceWidth] =
              (float) (1 + Math.log(ranks / (spelling.rank() + 10.0)) / 2);
        }
      }
    }
    return torch.linear(Torch.of(inputs), parameters.get(PROJECTION));
  }

  private static float[] scaled(float[] vector) {
    double squares = 0;
    for (float value : vector) {
      squares += value * value;
    }
    float factor = squares == 0 ? 0 : (float) (LENGTH / Math.sqrt(squares));
    for (int i = 0; i < vector.length; i++) {
      vector[i] *= factor;
    }
    return vector;
  }
}
