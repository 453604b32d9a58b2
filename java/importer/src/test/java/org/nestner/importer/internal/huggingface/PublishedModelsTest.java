package org.nestner.importer.internal.huggingface;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Backend;
import org.nestner.Precision;
import org.nestner.SentenceSplitting;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.json.Json;
import org.nestner.internal.network.transformer.ClassifierConfig;
import org.nestner.internal.network.transformer.ClassifierTags;
import org.nestner.internal.text.Splitter;
import org.nestner.internal.tokenizer.Tokenizer;
import org.nestner.testing.LoadedNetwork;
import org.nestner.testing.TestFiles;

/**
 * Compares models from the hub with records that {@code src/test/python/huggingface_reference.py}
 * has written to the folder {@code huggingface} of the external data.
 */
class PublishedModelsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bert-base-NER",
        "distilbert-NER",
        "all-MiniLM-L6-v2",
        "bert-base-multilingual-cased",
        "roberta-base",
        "xlm-roberta-base"
      })
  void textGetsTheSameIdsWordsAndOffsets(String name) throws IOException {
    List<JsonNode> records = records(name);
    Tokenizer tokenizer = Imports.tokenizer(files(records));

    assertThat(records).hasSizeGreaterThan(1);
    records.stream().skip(1).forEach(expected -> Imports.assertTokenizes(tokenizer, expected));
  }

  @ParameterizedTest
  @CsvSource({
    "bert-base-NER, FP32, 0.999",
    "bert-base-NER, INT8, 0.995",
    "distilbert-NER, FP32, 1",
    "distilbert-NER, INT8, 0.995"
  })
  void wordsGetTheSameTags(String name, Precision precision, double target) throws IOException {
    List<JsonNode> records = records(name);
    assumeTrue(LoadedNetwork.backends().contains(Backend.SIMD), "simd is unavailable");
    Path model = Imports.classifier(files(records), folder.resolve("model"));
    int words = 0;
    int same = 0;
    try (LoadedNetwork loaded = new LoadedNetwork(model, Backend.SIMD, precision)) {
      for (JsonNode expected : records.subList(1, records.size())) {
        List<String> ours = tags(loaded, expected.get("text").asText());
        List<String> theirs = Imports.firstPieceTags(expected);
        words += theirs.size();
        same +=
            (int)
                IntStream.range(0, theirs.size())
                    .filter(i -> theirs.get(i).equals(ours.get(i)))
                    .count();
      }
    }
    System.out.printf("%s: %d of %d words have the same tag%n", precision, same, words);
    assertThat((double) same / words).isGreaterThanOrEqualTo(target);
  }

  private static List<String> tags(LoadedNetwork loaded, String text) {
    ClassifierTags tags = ((ClassifierConfig) loaded.config().network()).tags();
    Splitter splitter = loaded.network().ownSplitter().orElseThrow();
    Matrix scores = loaded.emissions(splitter.split(text, SentenceSplitting.AUTO).get(0).words());
    List<Integer> rows = IntStream.range(0, tags.names().size()).boxed().toList();
    return IntStream.range(0, scores.rows())
        .mapToObj(
            word ->
                Collections.max(
                    rows, Comparator.comparing(row -> scores.get(word, tags.place(row)))))
        .map(tags.names()::get)
        .toList();
  }

  private static List<JsonNode> records(String name) throws IOException {
    return Files.readAllLines(TestFiles.external("huggingface/" + name + ".jsonl")).stream()
        .map(line -> Json.parse(line.getBytes(UTF_8), IllegalStateException::new))
        .toList();
  }

  private static ModelFiles files(List<JsonNode> records) {
    return ModelFiles.of(records.get(0).get("model").asText(), null);
  }
}
