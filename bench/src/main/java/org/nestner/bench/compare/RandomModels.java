package org.nestner.bench.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.nestner.Precision;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolder;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.model.Vocabulary;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.Policies;
import org.nestner.internal.nesting.Scheme;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.LstmLayer;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.network.bilstm.BiLstmConfig;
import org.nestner.internal.network.bilstm.SeenTags;
import org.nestner.internal.network.embed.CharacterEmbedder;
import org.nestner.internal.network.embed.EmbedderConfig;
import org.nestner.internal.network.embed.EmbedderStack;
import org.nestner.internal.network.embed.LanguageModelConfig;
import org.nestner.internal.network.transformer.Design;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.EncoderTensors;
import org.nestner.internal.network.transformer.Pooling;
import org.nestner.internal.network.transformer.TransformerConfig;
import org.nestner.internal.text.Splitter;

/** Writes full-size models with seeded random weights, over {@code genia}'s words and labels. */
final class RandomModels {
  static final String TOKENIZER = "tokenizer.json";

  private static final int LANGUAGE_MODEL_UNITS = 2048;
  private static final int PIECES = 30_522;
  private static final List<String> LABELS =
      List.of("cell_line", "RNA", "DNA", "cell_type", "protein");
  private static final TagSet TAGS = new TagSet(Scheme.BIOES, LABELS.size());

  private final ModelFolderWriter writer = new ModelFolderWriter();
  private final BiLstmConfig genia;
  private final Policies policies;
  private final Vocabulary words;
  private final Vocabulary characters;

  private RandomModels() {
    try (ModelFolder folder = ModelFolder.bundled("genia")) {
      ModelConfig config = ModelConfig.read(folder.config());
      genia = (BiLstmConfig) config.network();
      policies = requireNonNull(config.policies());
      words = folder.vocabulary(vocabularyFile(0));
      characters = folder.vocabulary(vocabularyFile(1));
    }
  }

  /** {@code genia} with a forward and a backward character model of 2,048 units. */
  static void flair(Path folder) {
    new RandomModels().writeFlair(folder);
  }

  static void transformer(Path folder, int layers, int width, int feedForward, Design design) {
    new RandomModels().writeTransformer(folder, layers, width, feedForward, design);
  }

  private String vocabularyFile(int embedder) {
    return genia.embedders().get(embedder).toJson().get("vocabulary").asText();
  }

  private void writeFlair(Path folder) {
    writer.file(vocabularyFile(0), words.toBytes());
    writer.file(vocabularyFile(1), characters.toBytes());
    List<EmbedderConfig> embedders = new ArrayList<>(genia.embedders());
    for (boolean backward : new boolean[] {false, true}) {
      String prefix = EmbedderStack.tensorPrefix(embedders.size());
      embedders.add(
          new LanguageModelConfig(
              vocabularyFile(1), 100, LANGUAGE_MODEL_UNITS, 1, 0, backward, "\n", false, true));
      table(prefix + "encoder.weight", characters.rows(), 100);
      lstm(prefix + "rnn.", 0, 1, 100, LANGUAGE_MODEL_UNITS);
    }
    BiLstmConfig network = new BiLstmConfig(Scheme.BIOES, embedders, 256, 2);
    CharacterEmbedder.Config spelling = (CharacterEmbedder.Config) embedders.get(1);
    for (Direction direction : Direction.values()) {
      String prefix = direction.tensorPrefix();
      table(prefix + "embedders.0.weight", words.rows(), embedders.get(0).width());
      table(prefix + "embedders.1.embedding.weight", characters.rows(), spelling.characterWidth());
      lstm(prefix + "embedders.1.lstm.", 0, 2, spelling.characterWidth(), spelling.hidden());
      lstm(prefix + "lstm.", 0, 2, network.embeddingWidth() + SeenTags.bits(TAGS), 256);
      lstm(prefix + "lstm.", 1, 2, 512, 256);
      head(prefix, 512);
    }
    write(folder, network, policies);
  }

  private void writeTransformer(
      Path folder, int layers, int width, int feedForward, Design design) {
    EncoderConfig encoder =
        new EncoderConfig(
            TOKENIZER,
            PIECES,
            512,
            design.absolutePositions() ? 2 : 0,
            OptionalInt.empty(),
            width,
            layers,
            12,
            feedForward,
            Activation.GELU,
            1e-12,
            512,
            128,
            design);
    writer.file(encoder.tokenizer(), wordPieces().toString().getBytes(UTF_8));
    EncoderTensors.shapes(encoder)
        .forEach(
            (name, shape) -> {
              if (shape.size() == 2) {
                matrix(
                    EncoderConfig.PREFIX + name, shape.get(0), shape.get(1), 1 / Math.sqrt(width));
              } else {
                vector(
                    EncoderConfig.PREFIX + name, shape.get(0), name.endsWith("orm.weight") ? 1 : 0);
              }
            });
    table(TransformerConfig.TAG_EMBEDDINGS, TAGS.size(), width);
    head("", width);
    TransformerConfig.Feedback feedback = new TransformerConfig.Feedback(layers / 2, Scheme.BIOES);
    write(folder, new TransformerConfig(encoder, Pooling.MEAN, Scheme.BIOES, feedback), null);
  }

  /** Whole words, and letters for the rest. That makes about as many pieces as BERT's own does. */
  private ObjectNode wordPieces() {
    ObjectNode json = Json.object();
    json.putObject("normalizer").put("type", "BertNormalizer").put("lowercase", true);
    json.putObject("pre_tokenizer").put("type", "BertPreTokenizer");
    ObjectNode frame = json.putObject("post_processor").put("type", "BertProcessing");
    frame.putArray("cls").add("[CLS]").add(1);
    frame.putArray("sep").add("[SEP]").add(2);
    Set<String> pieces = new LinkedHashSet<>(List.of("[UNK]", "[CLS]", "[SEP]"));
    pieces.addAll(words.entries());
    characters.entries().forEach(letter -> Collections.addAll(pieces, letter, "##" + letter));
    ObjectNode vocabulary =
        json.putObject("model")
            .put("type", "WordPiece")
            .put("unk_token", "[UNK]")
            .put("max_input_chars_per_word", 100)
            .putObject("vocab");
    pieces.forEach(piece -> vocabulary.put(piece, vocabulary.size()));
    return json;
  }

  private void write(Path folder, NetworkConfig network, @Nullable Policies chosen) {
    writer.write(
        folder,
        new ModelConfig(LABELS, Splitter.STANDARD, Precision.INT8, network, chosen, Json.object())
            .toJson());
  }

  /** Its scores dwarf the CRF's, so that each pass's new input changes the tags. */
  private void head(String prefix, int inputs) {
    matrix(prefix + "output.weight", TAGS.size(), inputs, 4);
    vector(prefix + "output.bias", TAGS.size(), 0);
    matrix(prefix + "crf.transitions", TAGS.size(), TAGS.size(), 0.1);
    vector(prefix + "crf.start", TAGS.size(), 0);
    vector(prefix + "crf.end", TAGS.size(), 0);
  }

  private void lstm(String module, int layer, int directions, int inputs, int hidden) {
    for (int direction = 0; direction < directions; direction++) {
      String suffix = LstmLayer.suffix(layer, direction);
      String name = module + "weight_ih" + suffix;
      writer
          .weights()
          .matrix(
              name,
              4 * hidden,
              inputs,
              Precision.FP32,
              () -> inputWeights(name, 4 * hidden, inputs));
      matrix(module + "weight_hh" + suffix, 4 * hidden, hidden, 1 / Math.sqrt(hidden));
      vector(module + "bias_ih" + suffix, 4 * hidden, 0);
      vector(module + "bias_hh" + suffix, 4 * hidden, 0);
    }
  }

  /**
   * The last inputs, where the seen tags are, weigh most, so that every pass finds new mentions.
   */
  private static float[] inputWeights(String name, int rows, int inputs) {
    float[] weights = values(name, rows * inputs, 0, 3 / Math.sqrt(inputs));
    for (int i = 0; i < weights.length && inputs > 2 * LANGUAGE_MODEL_UNITS; i++) {
      weights[i] *= i % inputs >= inputs - SeenTags.bits(TAGS) ? 30 : 1;
    }
    return weights;
  }

  private void table(String name, int rows, int columns) {
    matrix(name, rows, columns, 1);
  }

  private void matrix(String name, int rows, int columns, double bound) {
    writer
        .weights()
        .matrix(name, rows, columns, Precision.FP32, () -> values(name, rows * columns, 0, bound));
  }

  private void vector(String name, int length, double mean) {
    writer.weights().vector(name, length, () -> values(name, length, mean, 0.05));
  }

  /** Bell-shaped like trained weights, which matters to how well they quantise. */
  private static float[] values(String name, int count, double mean, double bound) {
    SplittableRandom random = new SplittableRandom(name.hashCode());
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = (float) (mean + bound * random.nextGaussian() / 2);
    }
    return values;
  }
}
