package org.nestner.importer.internal.huggingface;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.ModelException;
import org.nestner.importer.Samples;
import org.nestner.importer.internal.container.Checkpoint;
import org.nestner.internal.Draft;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.internal.network.transformer.EncoderConfig;
import org.nestner.internal.tokenizer.Piece;
import org.nestner.internal.tokenizer.Tokenizer;

/** Other shapes of the samples, and what is refused. */
class HuggingFaceImporterTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"hf-bert", "hf-roberta"})
  void olderVocabularyFilesGiveTheSameTokenizer(String sample) throws IOException {
    Path source = Imports.copy(sample, folder);
    Files.delete(source.resolve("tokenizer.json"));
    Imports.edit(
        source.resolve("tokenizer_config.json"), json -> json.remove("added_tokens_decoder"));

    Tokenizer tokenizer = Imports.tokenizer(ModelFiles.in(source));

    Samples.expected(sample)
        .get("sentences")
        .forEach(each -> Imports.assertTokenizes(tokenizer, each));
  }

  @ParameterizedTest
  @CsvSource({"hf-bert, do_lower_case, true, bank", "hf-roberta, add_prefix_space, false, ' Bank'"})
  void tokenizerConfigOverridesTheTokenizer(String sample, String key, boolean value, String other)
      throws IOException {
    Path source = Imports.copy(sample, folder);
    Tokenizer before = Imports.tokenizer(ModelFiles.in(source));
    Imports.edit(source.resolve("tokenizer_config.json"), json -> json.put(key, value));
    Tokenizer after = Imports.tokenizer(ModelFiles.in(source));

    assertThat(ids(before, "Bank").equals(ids(before, other)))
        .isNotEqualTo(ids(after, "Bank").equals(ids(after, other)));
    assertThat(after.wordIds("Bank")).as("a given word").isEqualTo(after.wordIds(other));
  }

  @Test
  void shardsWithTensorFlowNamesGiveTheSameModel() throws IOException {
    Path source = Imports.copy("hf-bert", folder);
    UnaryOperator<String> older =
        name -> name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta");
    Path whole = source.resolve("model.safetensors");
    ObjectNode index = Json.object();
    ObjectNode map = index.putObject("weight_map");
    for (boolean inLayer : new boolean[] {true, false}) {
      String shard = "part-" + inLayer + ".safetensors";
      rewrite(whole, source.resolve(shard), name -> name.contains(".layer.") == inLayer, older)
          .forEach(name -> map.put(name, shard));
    }
    Files.delete(whole);
    Files.write(source.resolve("model.safetensors.index.json"), Json.pretty(index));

    assertThat(Imports.classifier(source, folder.resolve("a")).resolve("model.safetensors"))
        .hasSameBinaryContentAs(
            Imports.classifier(Samples.file("hf-bert"), folder.resolve("b"))
                .resolve("model.safetensors"));
  }

  @Test
  void bareEncoderCanBeReadButNotImportedAsATagger() throws IOException {
    Path source = Imports.copy("hf-roberta", folder);
    Path weights = source.resolve("model.safetensors");
    rewrite(weights, weights, name -> name.startsWith("roberta."), name -> name.substring(8));
    Imports.edit(
        source.resolve("config.json"), json -> json.putArray("architectures").add("RobertaModel"));

    try (HuggingFaceImporter importer = HuggingFaceImporter.open(source.toString(), null)) {
      EncoderConfig config = importer.encoder().config();
      assertThat(List.of(config.layers(), config.width(), config.window()))
          .containsExactly(2, 24, 64);
    }
    assertRefused(source, "is RobertaModel, which tags nothing");
  }

  @Test
  void onlyABertMayLackItsModelType() throws IOException {
    Path bert = Imports.copy("hf-bert", folder);
    Path roberta = Imports.copy("hf-roberta", folder);
    for (Path source : List.of(bert, roberta)) {
      Imports.edit(source.resolve("config.json"), json -> json.remove("model_type"));
    }

    try (HuggingFaceImporter importer = HuggingFaceImporter.open(bert.toString(), null)) {
      assertThat(importer.encoder().config().paddingId()).isEmpty();
    }
    assertThatThrownBy(() -> HuggingFaceImporter.open(roberta.toString(), null))
        .hasMessageContaining("\"model_type\" is missing");
  }

  @Test
  void addedCrfIsNotSilentlyDropped() throws IOException {
    Path weights = Imports.copy("hf-bert", folder).resolve("model.safetensors");
    rewrite(weights, weights, name -> true, name -> name.replace("classifier.bias", "crf.start"));

    assertRefused(weights.getParent(), "\"crf.start\" is not supported");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "model_type | \"deberta\" | the supported ones are bert, roberta, camembert, xlm-roberta",
        "hidden_act | \"mish\" | the supported ones are gelu",
        "position_embedding_type | \"relative_key\" | only absolute",
        "is_decoder | true | only encoders",
        "pruned_heads | {\"0\": [1]} | heads were pruned",
        "quantization_config | {\"bits\": 4} | weights are quantised",
        "auto_map | {\"AutoModel\": \"own.Model\"} | Python code of its own",
        "tokenizer_class | \"PhobertTokenizer\" | way of cutting text",
        "hidden_size | 64 | has the shape [300, 32], but must have [300, 64]",
        "vocab_size | 2000000000 | \"vocab_size\" must be a whole number",
        "num_hidden_layers | 1000 | layer.2.attention.self.query.weight\" is missing",
        "num_hidden_layers | 1 | less than the checkpoint's",
        "num_attention_heads | 5 | must divide",
        "id2label | {\"0\": \"O\", \"1\": \"x\"} | must have [2, 32]",
        "id2label | {\"0\": \"O\", \"2\": \"x\"} | \"id2label.1\" is missing"
      })
  void wrongConfigIsRefused(String key, String value, String message) throws IOException {
    Path source = Imports.copy("hf-bert", folder);
    JsonNode parsed = Json.parse(value.getBytes(UTF_8), IllegalStateException::new);
    Imports.edit(source.resolve("config.json"), json -> json.set(key, parsed));

    assertRefused(source, message);
  }

  @ParameterizedTest
  @CsvSource({
    "config.json, has no config.json",
    "tokenizer.json, tokenizer.json or sentencepiece.bpe.model",
    "model.safetensors, pytorch_model.bin"
  })
  void missingFileIsNamed(String file, String message) throws IOException {
    Path source = Imports.copy("hf-camembert", folder);
    Files.delete(source.resolve(file));

    assertRefused(source, message);
  }

  @Test
  void weightThatIsNotANumberIsRefused() throws IOException {
    Path weights = Imports.copy("hf-bert", folder).resolve("model.safetensors");
    byte[] bytes = Files.readAllBytes(weights);
    Arrays.fill(bytes, bytes.length - Float.BYTES, bytes.length, (byte) -1);
    Files.write(weights, bytes);

    assertRefused(weights.getParent(), "holds NaN");
  }

  private void assertRefused(Path source, String message) {
    assertThatThrownBy(() -> Imports.classifier(source, folder.resolve("out")))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining(message);
    assertThat(folder.toFile().list()).containsExactly(source.getFileName().toString());
  }

  private static List<Integer> ids(Tokenizer tokenizer, String text) {
    return tokenizer.pieces(text).stream().map(Piece::id).toList();
  }

  /** Saves some tensors of a file under other names, and returns those. */
  private List<String> rewrite(
      Path from, Path to, Predicate<String> kept, UnaryOperator<String> rename) throws IOException {
    Path scratch = folder.resolve("scratch");
    List<String> names;
    try (Checkpoint checkpoint = Checkpoint.open(from)) {
      ModelFolderWriter writer = new ModelFolderWriter();
      names = checkpoint.names().stream().filter(kept).toList();
      names.forEach(
          name -> PretrainedEncoder.copy(checkpoint.tensor(name), writer, rename.apply(name)));
      writer.write(scratch, Json.object());
    }
    Files.move(scratch.resolve("model.safetensors"), to, StandardCopyOption.REPLACE_EXISTING);
    Draft.deleteTree(scratch);
    return names.stream().map(rename).toList();
  }
}
