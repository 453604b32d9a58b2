package org.nestner.internal.network.transformer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.nestner.Precision;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.nesting.Scheme;
import org.nestner.internal.nesting.TagSet;
import org.nestner.internal.network.NetworkConfig;
import org.nestner.internal.text.Splitter;
import org.nestner.internal.tokenizer.Tokenizer;
import org.nestner.testing.Trial;

/**
 * Writes tiny networks with seeded random weights, over a vocabulary of single letters.
 *
 * @param contextFree whether attention and positions add nothing, so that windows cannot matter
 */
record RandomEncoder(int window, boolean contextFree) {
  static final List<String> LABELS = List.of("outer", "inner");
  static final int WIDTH = 8;
  static final int LAYERS = 3;

  /** The ids of {@code [CLS]} and {@code [SEP]}. The letter a is 3, and b is 5. */
  static final int FIRST = 1;

  static final int LAST = 2;

  private static final String LETTERS = "abcdefghijklmnopqrstuvwxyz";

  static RandomEncoder small() {
    return new RandomEncoder(24, false);
  }

  EncoderConfig config() {
    return new EncoderConfig(
        "tokenizer.json",
        3 + 2 * LETTERS.length(),
        contextFree ? 512 : window,
        2,
        OptionalInt.empty(),
        WIDTH,
        LAYERS,
        2,
        12,
        Activation.GELU,
        1e-12,
        window,
        window / 4,
        Design.BERT);
  }

  static ObjectNode tokenizerJson() {
    ObjectNode json = Json.object();
    json.putObject("normalizer").put("type", "BertNormalizer");
    json.putObject("pre_tokenizer").put("type", "BertPreTokenizer");
    ObjectNode frame = json.putObject("post_processor").put("type", "BertProcessing");
    frame.putArray("cls").add("[CLS]").add(FIRST);
    frame.putArray("sep").add("[SEP]").add(LAST);
    ObjectNode model = json.putObject("model").put("type", "WordPiece").put("unk_token", "[UNK]");
    ObjectNode vocabulary = model.put("max_input_chars_per_word", 5000).putObject("vocab");
    vocabulary.put("[UNK]", 0).put("[CLS]", FIRST).put("[SEP]", LAST);
    for (String letter : LETTERS.split("", -1)) {
      if (!letter.isEmpty()) {
        vocabulary.put(letter, vocabulary.size()).put("##" + letter, vocabulary.size());
      }
    }
    return json;
  }

  PieceLayout layout() {
    return new PieceLayout(
        config(), new Tokenizer(JsonObject.of(tokenizerJson(), IllegalStateException::new)));
  }

  /** A writer that holds the encoder alone. */
  ModelFolderWriter writer() {
    ModelFolderWriter writer = new ModelFolderWriter();
    writer.file(config().tokenizer(), tokenizerJson().toString().getBytes(UTF_8));
    EncoderTensors.shapes(config())
        .forEach((name, shape) -> add(writer, EncoderConfig.PREFIX + name, shape));
    return writer;
  }

  Path writeTransformer(Path folder, TransformerConfig.@Nullable Feedback feedback) {
    TransformerConfig network =
        new TransformerConfig(config(), Pooling.FIRST_LAST, Scheme.BIOES, feedback);
    int tags = new TagSet(network.scheme(), LABELS.size()).size();
    ModelFolderWriter writer = writer();
    if (feedback != null) {
      int read = new TagSet(feedback.scheme(), LABELS.size()).size();
      add(writer, TransformerConfig.TAG_EMBEDDINGS, List.of(read, WIDTH));
    }
    add(writer, "output.weight", List.of(tags, network.wordWidth()));
    add(writer, "output.bias", List.of(tags));
    add(writer, "crf.transitions", List.of(tags, tags));
    add(writer, "crf.start", List.of(tags));
    add(writer, "crf.end", List.of(tags));
    return write(writer, folder, LABELS, Splitter.STANDARD, network);
  }

  Path writeClassifier(Path folder, List<String> names) {
    ClassifierTags tags = new ClassifierTags(names, IllegalArgumentException::new);
    ModelFolderWriter writer = writer();
    add(writer, "classifier.weight", List.of(names.size(), WIDTH));
    add(writer, "classifier.bias", List.of(names.size()));
    return write(
        writer,
        folder,
        tags.labels(),
        Splitter.TOKENIZER,
        new ClassifierConfig(config(), tags, null));
  }

  private static Path write(
      ModelFolderWriter writer,
      Path folder,
      List<String> labels,
      String splitter,
      NetworkConfig network) {
    writer.write(
        folder,
        new ModelConfig(labels, splitter, Precision.FP32, network, null, Json.object()).toJson());
    return folder;
  }

  private void add(ModelFolderWriter writer, String name, List<Integer> shape) {
    int rows = shape.get(0);
    int columns = shape.size() == 1 ? 1 : shape.get(1);
    double bound = shape.size() == 1 ? 0.1 : name.contains(".layer.") ? 0.4 : 1;
    float[] values =
        Trial.uniform(new SplittableRandom(name.hashCode()), rows, columns, bound).values();
    if (name.endsWith("LayerNorm.weight")) {
      Arrays.fill(values, 1);
    }
    if (contextFree
        && (name.endsWith(EncoderTensors.POSITIONS)
            || name.contains(EncoderTensors.ATTENTION_OUTPUT))) {
      Arrays.fill(values, 0);
    }
    if (shape.size() == 1) {
      writer.weights().vector(name, rows, () -> values);
    } else {
      writer.weights().matrix(name, rows, columns, Precision.FP32, () -> values);
    }
  }
}
