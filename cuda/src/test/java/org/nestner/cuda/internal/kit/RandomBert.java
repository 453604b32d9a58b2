package org.nestner.cuda.internal.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.nestner.Precision;
import org.nestner.internal.backend.Activation;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.transformer.ClassifierConfig;
import org.nestner.internal.network.transformer.ClassifierTags;
import org.nestner.internal.network.transformer.Design;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.EncoderTensors;
import org.nestner.internal.text.Splitter;
import org.nestner.testing.Trial;

/**
 * Writes a token classifier of BERT's design with seeded random weights, in which each known word
 * is a piece.
 */
public final class RandomBert {
  private static final List<String> TAGS = List.of("B-first", "I-first", "B-second", "I-second");

  private RandomBert() {}

  public static Path write(Path folder, int layers, int width, List<String> words) {
    ObjectNode tokenizer = Json.object();
    ObjectNode vocabulary =
        tokenizer
            .putObject("model")
            .put("type", "WordPiece")
            .put("unk_token", "?")
            .put("max_input_chars_per_word", 100)
            .putObject("vocab");
    Stream.concat(Stream.of("?"), words.stream())
        .distinct()
        .forEach(word -> vocabulary.put(word, vocabulary.size()));
    ObjectNode frame = tokenizer.putObject("post_processor").put("type", "BertProcessing");
    frame.putArray("cls").add("?").add(0);
    frame.putArray("sep").add("?").add(0);
    tokenizer.putObject("pre_tokenizer").put("type", "WhitespaceSplit");
    EncoderConfig encoder =
        new EncoderConfig(
            "tokenizer.json",
            vocabulary.size(),
            512,
            1,
            OptionalInt.empty(),
            width,
            layers,
            Math.max(1, width / 64),
            4 * width,
            Activation.GELU,
            1e-12,
            512,
            128,
            Design.BERT);
    ModelFolderWriter writer = new ModelFolderWriter();
    writer.file(encoder.tokenizer(), tokenizer.toString().getBytes(UTF_8));
    EncoderTensors.shapes(encoder)
        .forEach(
            (name, shape) ->
                add(writer, EncoderConfig.PREFIX + name, shape, 0.5 / Math.sqrt(width)));
    add(writer, "classifier.weight", List.of(TAGS.size(), width), 4 / Math.sqrt(width));
    add(writer, "classifier.bias", List.of(TAGS.size()), 0.1);
    ClassifierTags tags = new ClassifierTags(TAGS, IllegalArgumentException::new);
    writer.write(
        folder,
        new ModelConfig(
                tags.labels(),
                Splitter.TOKENIZER,
                Precision.FP16,
                new ClassifierConfig(encoder, tags, null),
                null,
                Json.object())
            .toJson());
    return folder;
  }

  private static void add(
      ModelFolderWriter writer, String name, List<Integer> shape, double bound) {
    writer
        .weights()
        .tensor(
            name,
            shape,
            Precision.FP16,
            sink -> {
              int count = shape.stream().reduce(1, Math::multiplyExact);
              float[] values =
                  Trial.uniform(new SplittableRandom(name.hashCode()), 1, count, bound).values();
              if (name.endsWith("LayerNorm.weight")) {
                Arrays.fill(values, 1);
              }
              sink.accept(values);
            });
  }
}
