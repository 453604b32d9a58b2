package org.nestner.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.ModelException;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Precision;
import org.nestner.Recognizer;
import org.nestner.internal.network.crf.CrfNetwork;

/** The models of {@code examples/pytorch} against what PyTorch computed. */
class StateDictTest {
  @TempDir Path folder;

  static Stream<Arguments> examples() {
    return Bench.onEveryBackend("pytorch-bilstm", "pytorch-transformer");
  }

  @ParameterizedTest
  @MethodSource("examples")
  void emissionsArePyTorchsOnEveryPass(String example, Backend backend) {
    Importer.of(Samples.file(example)).writeTo(folder);
    int mostPasses = 0;
    try (Bench bench = new Bench(backend)) {
      CrfNetwork network = bench.network(folder, Precision.FP32);
      for (JsonNode sentence : Samples.expected(example)) {
        List<List<String>> words = List.of(Samples.strings(sentence.get("tokens")));
        for (int tagger = 0; tagger < sentence.get("taggers").size(); tagger++) {
          List<Bench.Step> steps = bench.passes(network, tagger, words);
          assertThat(steps)
              .zipSatisfy(
                  sentence.get("taggers").get(tagger),
                  (step, rows) -> Bench.assertClose(step.emissions(), rows, 2e-4f));
          mostPasses = Math.max(mostPasses, steps.size());
        }
      }
    }
    assertThat(mostPasses).isGreaterThan(2);
  }

  @Test
  void policiesThatNeedFittingKeepMentionsAboveOneHalf() throws IOException {
    Path source = changed("\"labels\"", "\"policies\": {\"default\": \"linear\"}, \"labels\"");
    Importer.of(source.resolve("state_dict.pt")).writeTo(folder.resolve("out"));
    try (Recognizer ner = Recognizer.builder(folder.resolve("out")).backend(Backend.EJML).build()) {
      String text = "The Bank of China opened in New York and thanked 3 banks.";
      List<Mention> all = ner.recognize(text, Options.defaults().policy(Policy.UNION));
      List<String> sure =
          all.stream().filter(m -> m.score() >= 0.5).map(Mention::toString).toList();
      assertThat(sure).isNotEmpty().hasSizeLessThan(all.size());
      assertThat(ner.recognize(text)).map(Mention::toString).isEqualTo(sure);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"hidden\": 8|\"hidden\": 9|state_dict.pt: tensor \"outside_in.lstm.weight_ih_l0\" has"
            + " shape [32, 22]",
        "\"layers\": 2|\"layers\": 3|state_dict.pt: tensor \"outside_in.lstm.weight_ih_l2\" is"
            + " missing",
        "\"layers\": 2|\"layers\": 1|has no place in config.json",
        "\"scheme\"|\"dropout\": 0, \"scheme\"|\"network.dropout\" is not a known key",
        "words.json|other.json|other.json: no such file",
        "words.json|../words.json|must name a JSON file beside it",
        "words.json|expected.json|source/expected.json: it must hold a JSON list of strings"
      })
  void configThatDoesNotFitIsRefusedAndLeavesNothing(String from, String to, String message)
      throws IOException {
    Importer importer = Importer.of(changed(from, to));
    assertThatThrownBy(() -> importer.writeTo(folder.resolve("out")))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining(message);
    assertThat(folder.toFile().list()).containsExactly("source");
  }

  @Test
  void damagedConfigIsRefusedClearly() throws IOException {
    Path source = changed("", "");
    byte[] config = Files.readAllBytes(source.resolve("config.json"));
    Mutations.check(
        config,
        config.length,
        100,
        damaged -> {
          Mutations.write(source.resolve("config.json"), damaged);
          Importer.of(source).overwrite(true).writeTo(folder.resolve("out"));
        });
  }

  private Path changed(String from, String to) throws IOException {
    Path source = Files.createDirectory(folder.resolve("source"));
    for (File file : Samples.file("pytorch-bilstm").toFile().listFiles()) {
      Files.copy(file.toPath(), source.resolve(file.getName()));
    }
    Path config = source.resolve("config.json");
    Files.writeString(config, Files.readString(config).replace(from, to));
    return source;
  }
}
