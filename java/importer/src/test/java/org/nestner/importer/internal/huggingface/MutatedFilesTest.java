package org.nestner.importer.internal.huggingface;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.ModelException;
import org.nestner.SentenceSplitting;
import org.nestner.internal.engine.ModelConfig;
import org.nestner.internal.json.Json;
import org.nestner.internal.json.JsonObject;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.transformer.ClassifierConfig;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.network.transformer.PieceBatch;
import org.nestner.internal.network.transformer.PieceLayout;
import org.nestner.internal.text.Sentence;
import org.nestner.internal.tokenizer.Tokenizer;
import org.nestner.internal.tokenizer.TokenizerSplitter;

/** A damaged file is either refused with a message or gives a model that runs. */
class MutatedFilesTest {
  private static final int TRIALS = 100;
  private static final String TEXT = "  Zoë <mask> met 王伟[SEP] in ｐａｒｉｓ 😀, didn't she?";
  private static final List<String> VALUES =
      List.of(
          "null",
          "-1",
          "0",
          "1",
          "70000",
          "2147483647",
          "1e400",
          "0.5",
          "true",
          "\"\"",
          "\"(\"",
          "[]",
          "{}",
          "[[]]");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "hf-bert, config.json",
    "hf-roberta, config.json",
    "hf-bert, tokenizer.json",
    "hf-roberta, tokenizer.json",
    "hf-camembert, tokenizer.json",
    "hf-roberta, tokenizer_config.json"
  })
  void jsonWithOneValueChanged(String sample, String name) throws IOException {
    Path file = Imports.copy(sample, folder).resolve(name);
    ObjectNode original = SmallFiles.json(file);
    assertSurvives(
        file,
        random -> {
          ObjectNode changed = original.deepCopy();
          mutate(changed, random);
          return changed.toString().getBytes(UTF_8);
        });
  }

  @ParameterizedTest
  @CsvSource({"hf-bert, vocab.txt", "hf-roberta, vocab.json", "hf-roberta, merges.txt"})
  void vocabularyCutOrWithBytesChanged(String sample, String name) throws IOException {
    Path file = Imports.copy(sample, folder).resolve(name);
    Files.delete(file.resolveSibling("tokenizer.json"));
    byte[] original = Files.readAllBytes(file);
    assertSurvives(file, random -> damaged(original, 3, random));
  }

  @Test
  void normalisationTableCutOrWithBytesChanged() throws IOException {
    Path file = Imports.copy("hf-camembert", folder).resolve("tokenizer.json");
    ObjectNode json = SmallFiles.json(file);
    ObjectNode stage = (ObjectNode) json.at("/normalizer/normalizers/0");
    byte[] table = Base64.getDecoder().decode(stage.get("precompiled_charsmap").asText());
    assertSurvives(
        file,
        random -> {
          stage.put(
              "precompiled_charsmap",
              Base64.getEncoder().encodeToString(damaged(table, 20_000, random)));
          return json.toString().getBytes(UTF_8);
        });
  }

  private void assertSurvives(Path file, Function<SplittableRandom, byte[]> mutation)
      throws IOException {
    int refused = 0;
    for (int seed = 0; seed < TRIALS; seed++) {
      Files.write(file, mutation.apply(new SplittableRandom(seed)));
      try {
        read(file.getParent());
      } catch (ModelException e) {
        assertThat(e).hasMessageStartingWith("Cannot read ");
        refused++;
      } catch (RuntimeException e) {
        throw new AssertionError("The mutation with seed " + seed + " gave no clear message", e);
      }
    }
    assertThat(refused).as("some damage is noticed").isPositive();
  }

  /** Goes as far as the rows that a backend would be given, which must be within its tables. */
  private static void read(Path source) {
    try (HuggingFaceImporter importer = new HuggingFaceImporter("sample", ModelFiles.in(source))) {
      ModelConfig imported = importer.importClassifier(new ModelFolderWriter());
      ModelConfig reread =
          ModelConfig.read(JsonObject.of(imported.toJson(), IllegalStateException::new));
      EncoderConfig config = ((ClassifierConfig) reread.network()).encoder();
      Tokenizer tokenizer = importer.encoder().tokenizer().tokenizer();
      for (Sentence sentence :
          new TokenizerSplitter(tokenizer).split(TEXT, SentenceSplitting.AUTO)) {
        PieceBatch rows =
            new PieceLayout(config, tokenizer)
                .lay(WordBatch.of(List.of(sentence.words())), TokenizerSplitter::ids);
        assertThat(IntStream.of(rows.ids())).allMatch(id -> id >= 0 && id < config.vocabulary());
        assertThat(IntStream.of(rows.positions())).allMatch(row -> row < config.positions());
      }
    }
  }

  private static byte[] damaged(byte[] original, int mostChanges, SplittableRandom random) {
    if (random.nextInt(4) == 0) {
      return Arrays.copyOf(original, random.nextInt(1 + (original.length >> random.nextInt(12))));
    }
    byte[] bytes = original.clone();
    for (int left = 1 + random.nextInt(mostChanges); left > 0; left--) {
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
    }
    return bytes;
  }

  /** Walks down at random, so that settings are hit as often as vocabularies. */
  private static void mutate(JsonNode node, SplittableRandom random) {
    int index = random.nextInt(node.size());
    JsonNode child = node.valueStream().toList().get(index);
    if (!child.isEmpty() && random.nextInt(4) > 0) {
      mutate(child, random);
      return;
    }
    String text = VALUES.get(random.nextInt(VALUES.size()));
    JsonNode value = Json.parse(text.getBytes(UTF_8), IllegalStateException::new);
    if (node instanceof ArrayNode array) {
      array.set(index, value);
    } else {
      ((ObjectNode) node).set(node.propertyStream().toList().get(index).getKey(), value);
    }
  }
}
