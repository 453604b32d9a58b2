package org.nestner.train.internal.embed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.embed.CharacterEmbedder;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.embed.Speller;
import org.nestner.train.internal.data.Batches;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.torch.Noise;
import org.nestner.train.internal.torch.Padding;
import org.nestner.train.internal.torch.Parameters;
import org.nestner.train.internal.torch.Torch;
import org.nestner.train.internal.torch.TorchLstm;

/** A BiLSTM over each word's spelling. */
final class TrainableCharacters implements TrainableEmbedder {
  /** Words run in groups of similar length: padded to the longest of all, most steps are waste. */
  private static final int LENGTH_GROUPS = 3;

  /** Its recipe entry. */
  record Settings(int characterWidth, int hidden, int maxLength) implements EmbedderRecipe {
    static Settings read(JsonObject json) {
      return new Settings(
          json.has("characterWidth") ? json.integer("characterWidth", 1, 4096) : 30,
          json.has("hidden") ? json.integer("hidden", 1, 4096) : 50,
          json.has("maxLength") ? json.integer("maxLength", 1, 256) : 20);
    }

    @Override
    public TrainableEmbedder build(TrainingData data, String fileSuffix, Consumer<String> log) {
      String file = "characters" + fileSuffix + ".json";
      return new TrainableCharacters(
          new CharacterEmbedder.Config(file, characterWidth, hidden, maxLength), List.of(), data);
    }
  }

  private final CharacterEmbedder.Config config;
  private final Vocabulary vocabulary;
  private final Speller speller;
  private final TorchLstm lstm;

  TrainableCharacters(CharacterEmbedder.Config config, List<String> known, TrainingData data) {
    Stream<String> seen =
        data.train().stream()
            .flatMap(example -> example.words().stream())
            .flatMapToInt(String::codePoints)
            .distinct()
            .sorted()
            .mapToObj(Character::toString);
    this.config = config;
    this.vocabulary = new Vocabulary(Stream.concat(known.stream(), seen).distinct().toList());
    this.speller = new Speller(vocabulary, config.maxLength());
    this.lstm = new TorchLstm(0, config.characterWidth(), config.hidden());
  }

  @Override
  public EmbedderConfig config() {
    return config;
  }

  @Override
  public void initialise(Parameters parameters, SplittableRandom random) {
    int width = config.characterWidth();
    float[] table = new float[vocabulary.rows() * width];
    // Training never shows the unknown character, so its row stays at a neutral zero.
    for (int i = width; i < table.length; i++) {
      table[i] = (float) random.nextGaussian();
    }
    parameters.add("embedding.weight", table, vocabulary.rows(), width);
    lstm.initialise(parameters.under("lstm."), random);
  }

  @Override
  public Tensor embed(Parameters parameters, WordBatch batch, Noise noise) {
    List<String> words = batch.words().stream().distinct().toList();
    int groupSize = (words.size() + LENGTH_GROUPS - 1) / LENGTH_GROUPS;
    Map<String, Integer> rows = new HashMap<>();
    TensorVector states = new TensorVector();
    for (List<String> group : Batches.sorted(words, String::length, groupSize)) {
      group.forEach(word -> rows.put(word, rows.size()));
      states.push_back(finalStates(parameters, group));
    }
    return Torch.rows(torch.cat(states), batch.words().stream().mapToInt(rows::get).toArray());
  }

  private Tensor finalStates(Parameters parameters, List<String> words) {
    Speller.Spellings spellings = speller.spell(words);
    Tensor characters =
        torch.embedding(parameters.get("embedding.weight"), Torch.indices(spellings.characters()));
    return lstm.finalStates(parameters.under("lstm."), characters, new Padding(spellings.words()));
  }

  @Override
  public void export(ModelFolderWriter writer) {
    writer.file(config.vocabulary(), vocabulary.toBytes());
  }
}
