package org.nestner.importer.internal.huggingface;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.ModelException;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.importer.Bench;
import org.nestner.importer.Importer;
import org.nestner.importer.Samples;
import org.nestner.internal.Names;
import org.nestner.internal.json.Json;
import org.nestner.internal.network.transformer.ClassifierConfig;
import org.nestner.internal.network.transformer.ClassifierTags;
import org.nestner.internal.tokenizer.Tokenizer;
import org.nestner.testing.LoadedNetwork;

/** Holds each family to the pieces and the logits of {@code transformers}. */
class FamiliesTest {
  private static final double TOLERANCE = 1e-4;

  @TempDir Path folder;

  static List<String> families() {
    return List.of(
        "distilbert",
        "electra",
        "modernbert",
        "modernbert-biases",
        "deberta-v2",
        "deberta-v3",
        "xlm-roberta",
        "camembert");
  }

  static Stream<Arguments> familiesOnBackends() {
    return Bench.onEveryBackend(families().toArray(String[]::new));
  }

  @ParameterizedTest
  @MethodSource("families")
  void textGetsTheSamePieces(String family) {
    Tokenizer tokenizer = Imports.tokenizer(ModelFiles.in(Samples.file("families/" + family)));
    assertThat(sentences(family))
        .isNotEmpty()
        .allSatisfy(each -> Imports.assertTokenizes(tokenizer, each));
  }

  @ParameterizedTest
  @MethodSource("familiesOnBackends")
  void everyPieceGetsTheSameLogits(String family, Backend backend) {
    assertLogits(
        Imports.classifier(Samples.file("families/" + family), folder.resolve("model")),
        family,
        backend);
  }

  @ParameterizedTest
  @ValueSource(strings = {"electra", "modernbert", "deberta-v2", "deberta-v3"})
  void frozenFolderGivesTheSameLogits(String family) {
    assertLogits(Samples.file("../frozen/format-1-" + family), family, Backend.EJML);
  }

  @ParameterizedTest
  @ValueSource(strings = {"distilbert", "electra", "deberta-v2", "deberta-v3", "xlm-roberta"})
  void layerNormsAreReadAsEarlyTransformers5NamesThem(String family) throws IOException {
    Path source = Imports.copy("families/" + family, folder);
    Path file = source.resolve("model.safetensors");
    String bytes = Files.readString(file, ISO_8859_1);
    // The spaces keep the header's length.
    String renamed =
        bytes
            .replace("LayerNorm.weight\"", "LayerNorm.gamma\" ")
            .replace("LayerNorm.bias\"", "LayerNorm.beta\"");
    assertThat(renamed.equals(bytes)).isFalse();
    Files.writeString(file, renamed, ISO_8859_1);

    assertLogits(Imports.classifier(source, folder.resolve("model")), family, Backend.EJML);
  }

  @Test
  void modernBertIsReadFromTheConfigOfTransformers5() throws IOException {
    Path source = Imports.copy("families/modernbert", folder);
    Imports.edit(
        source.resolve("config.json"),
        json -> {
          ObjectNode rope = json.putObject("rope_parameters");
          rope.putObject("full_attention")
              .put("rope_type", "default")
              .set("rope_theta", json.replace("global_rope_theta", json.numberNode(5)));
          rope.putObject("sliding_attention").set("rope_theta", json.remove("local_rope_theta"));
          json.remove("global_attn_every_n_layers");
          json.putArray("layer_types")
              .add("full_attention")
              .add("sliding_attention")
              .add("full_attention");
        });
    assertLogits(Imports.classifier(source, folder.resolve("model")), "modernbert", Backend.EJML);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "distilbert | n_layers | 2 | less than the checkpoint's",
        "electra | embedding_size | 16 | but must have",
        "modernbert | intermediate_size | 12 | but must have [24, 16]",
        "modernbert | rope_scaling | {\"factor\": 2} | positions are scaled",
        "modernbert | norm_bias | true | embeddings.norm.bias",
        "deberta-v2 | conv_groups | 2 | only 1 is supported",
        "deberta-v3 | embedding_size | 8 | only 16 is supported",
        "deberta-v3 | relative_attention | false | only with relative_attention"
      })
  void mismatchedOrUnsupportedConfigIsRefused(
      String family, String key, String value, String message) throws IOException {
    Path source = Imports.copy("families/" + family, folder);
    Imports.edit(
        source.resolve("config.json"),
        json -> json.set(key, Json.parse(value.getBytes(UTF_8), IllegalStateException::new)));
    assertRefused(source, message);
  }

  @Test
  void cutSentencePieceModelIsRefused() throws IOException {
    Path model = Imports.copy("families/deberta-v3", folder).resolve("spm.model");
    Files.write(model, Arrays.copyOf(Files.readAllBytes(model), 300));
    assertRefused(model.getParent(), "cut short");
  }

  @ParameterizedTest
  @CsvSource({"bert-ja, mecab", "tner, CRF of a tner model", "prefixed.pt, PrefixedSequenceTagger"})
  void whatWouldGiveOtherAnswersIsRefusedByName(String sample, String message) {
    assertRefused(Samples.file("misread/" + sample), message);
  }

  @ParameterizedTest
  @CsvSource({"xlmr-ja, 鈴木は東京に住んでいる。, 鈴木 東京", "bmes, 王小明, 王小明"})
  void textWithoutSpacesHasTheSourceLibrarysMentions(String sample, String text, String mentions) {
    Importer.of(Samples.file("misread/" + sample)).writeTo(folder.resolve("model"));
    try (Recognizer ner =
        Recognizer.builder(folder.resolve("model")).backend(Backend.EJML).build()) {
      assertThat(ner.recognize(text))
          .extracting(Mention::text)
          .containsExactly(mentions.split(" ", -1));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "O B_PER I_PER, O B-PER I-PER",
    "o PER-B PER-I, O B-PER I-PER",
    "O b-x m-x e-x w-x, O B-x I-x E-x S-x",
    "O T-SHIRT S_CLASS, O T-SHIRT S_CLASS",
    "X B-a M-a, X B-a I-a"
  })
  void tagsOfOtherConventionsAreRespelled(String given, String usual) {
    assertThat(TagNames.usual(List.of(given.split(" ", -1)))).containsExactly(usual.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource({"FP16, 0.65, FP32", "INT8, 0.45, INT8"})
  void smallerStorageFindsTheSameMentions(Precision storage, double share, Precision running)
      throws IOException {
    Importer importer = Importer.of(Samples.file("hf-bert"));
    importer.writeTo(folder.resolve("whole"));
    importer.storage(storage).writeTo(folder.resolve("small"));
    assertThat((double) Files.size(folder.resolve("small/model.safetensors")))
        .isLessThan(share * (double) Files.size(folder.resolve("whole/model.safetensors")));
    assertThat(SmallFiles.json(folder.resolve("small/config.json")).get("precision").asText())
        .isEqualTo(Names.of(running));
    assertThat(mentions("small")).isNotEmpty().isEqualTo(mentions("whole"));
  }

  private List<String> mentions(String model) {
    try (Recognizer ner = Recognizer.builder(folder.resolve(model)).backend(Backend.EJML).build()) {
      return ner.recognize("Anna Kowalska works for Norda Bank in Paris.").stream()
          .map(m -> m.text() + m.label())
          .toList();
    }
  }

  private void assertRefused(Path source, String message) {
    assertThatThrownBy(() -> Importer.of(source).writeTo(folder.resolve("model")))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining(message);
    assertThat(folder.resolve("model")).doesNotExist();
  }

  private static void assertLogits(Path model, String family, Backend backend) {
    try (LoadedNetwork loaded = new LoadedNetwork(model, backend, Precision.FP32)) {
      ClassifierTags tags = ((ClassifierConfig) loaded.config().network()).tags();
      for (JsonNode sentence : sentences(family)) {
        List<String> ids = Samples.strings(sentence.get("input_ids"));
        SampleClassifiersTest.assertLogits(
            loaded.emissions(ids.subList(1, ids.size() - 1)), tags, sentence, TOLERANCE);
      }
    }
  }

  private static JsonNode sentences(String family) {
    return Samples.expected("families/" + family).get("sentences");
  }
}
