package org.nestner.train.internal.embed;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.importer.internal.vectors.WordVectors;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.embed.WordEmbedder;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;

/** A table over the training words in lower case, which may start from pretrained vectors. */
final class TrainableWords implements TrainableEmbedder {
  static final double RARE_WORD_DROPOUT = 0.5;
  private static final double RANDOM_DEVIATION = 0.1;
  private static final double PRETRAINED_DEVIATION = 0.4;

  /**
   * Its recipe entry.
   *
   * @param rareWordDropout how often a word seen once is shown as unknown, which trains that row
   * @param vectors a path from {@code folder}, or the name of installed vectors, or null for none
   */
  record Settings(
      int width,
      double rareWordDropout,
      @Nullable String vectors,
      boolean vectorsRequired,
      Path folder)
      implements EmbedderRecipe {
    static Settings read(JsonObject json, Path folder) {
      return new Settings(
          json.has("width") ? json.integer("width", 1, 4096) : 100,
          json.has("rareWordDropout") ? json.number("rareWordDropout", 0, 1) : RARE_WORD_DROPOUT,
          json.has("vectors") ? json.string("vectors") : null,
          !json.has("vectorsRequired") || json.bool("vectorsRequired"),
          folder);
    }

    @Override
    public TrainableEmbedder build(TrainingData data, String fileSuffix, Consumer<String> log) {
      return new TrainableWords(this, List.of(), data, "words" + fileSuffix + ".json", log);
    }
  }

  private final Settings settings;
  private final String file;
  private final Vocabulary vocabulary;
  private final BitSet rare = new BitSet();
  private final Map<Integer, float[]> pretrained;

  TrainableWords(
      Settings settings, List<String> known, TrainingData data, String file, Consumer<String> log) {
    this.settings = settings;
    this.file = file;
    Map<String, Integer> formCounts = new LinkedHashMap<>();
    data.train()
        .forEach(example -> example.words().forEach(w -> formCounts.merge(w, 1, Integer::sum)));
    SortedMap<String, Integer> keyCounts = new TreeMap<>();
    formCounts.forEach(
        (form, count) -> keyCounts.merge(WordEmbedder.key(form), count, Integer::sum));
    vocabulary =
        new Vocabulary(
            Stream.concat(known.stream(), keyCounts.keySet().stream()).distinct().toList());
    keyCounts.forEach((key, count) -> rare.set(vocabulary.row(key), count == 1));
    rare.clear(0, known.size() + 1);
    pretrained =
        settings.vectors() == null ? Map.of() : readVectors(settings.vectors(), formCounts, log);
  }

  @Override
  public EmbedderConfig config() {
    return new WordEmbedder.Config(file, settings.width());
  }

  @Override
  public void initialise(Parameters parameters, SplittableRandom random) {
    int width = settings.width();
    float[] table = new float[Math.multiplyExact(vocabulary.rows(), width)];
    for (int i = 0; i < table.length; i++) {
      table[i] = (float) (RANDOM_DEVIATION * random.nextGaussian());
    }
    pretrained.forEach(
        (row, vector) -> System.arraycopy(vector, 0, table, row * width, vector.length));
    parameters.add("weight", table, vocabulary.rows(), width);
  }

  @Override
  public Tensor embed(Parameters parameters, WordBatch batch, Noise noise) {
    int[] rows = new int[batch.words().size()];
    for (int i = 0; i < rows.length; i++) {
      int row = vocabulary.row(WordEmbedder.key(batch.words().get(i)));
      rows[i] =
          rare.get(row) && noise.happens(settings.rareWordDropout()) ? Vocabulary.UNKNOWN : row;
    }
    return torch.embedding(parameters.get("weight"), Torch.indices(rows));
  }

  @Override
  public void export(ModelFolderWriter writer) {
    writer.file(file, vocabulary.toBytes());
  }

  /** Gives each row the vector of its most frequent spelling that has one, cut down to fit. */
  private Map<Integer, float[]> readVectors(
      String name, Map<String, Integer> formCounts, Consumer<String> log) {
    Optional<Path> source = VectorLocator.find(name, settings.folder());
    if (source.isEmpty() && settings.vectorsRequired()) {
      throw new NestnerException(VectorLocator.notFound(name));
    }
    List<String> forms = new ArrayList<>(formCounts.keySet());
    forms.sort(Comparator.comparingInt(form -> -formCounts.getOrDefault(form, 0)));
    Set<String> spellings = new LinkedHashSet<>();
    forms.forEach(form -> Collections.addAll(spellings, form, WordEmbedder.key(form)));
    Map<String, float[]> found =
        source
            .map(path -> WordVectors.read(path, spellings, 0))
            .orElseGet(() -> VectorLocator.ofEnglish(spellings));
    SortedMap<Integer, float[]> byRow = new TreeMap<>();
    for (String spelling : spellings) {
      if (found.containsKey(spelling)) {
        byRow.putIfAbsent(vocabulary.row(WordEmbedder.key(spelling)), found.get(spelling));
      }
    }
    log.accept(
        "%s has vectors for %s of %s words"
            .formatted(
                source.isPresent() ? name : "The word table of english",
                byRow.size(),
                vocabulary.entries().size()));
    Iterator<float[]> reduced =
        PrincipalComponents.of(List.copyOf(byRow.values()), settings.width(), PRETRAINED_DEVIATION)
            .iterator();
    byRow.replaceAll((row, vector) -> reduced.next());
    return byRow;
  }
}
