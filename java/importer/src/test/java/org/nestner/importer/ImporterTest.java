package org.nestner.importer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Backend;
import org.nestner.ModelException;
import org.nestner.NestnerException;
import org.nestner.Recognizer;

/** What is refused, and what becomes of the target folder. */
class ImporterTest {
  private static final Path TAGGER = Samples.file("flair-tagger/model.pt");

  @TempDir Path folder;
  @TempDir Path inputs;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "flair-variants/gru.pt|belongs to a GRU, which is not supported; only LSTMs are",
        "flair-variants/pooled.pt|PooledFlairEmbeddings, which is not supported; WordEmbeddings,",
        "flair-variants/untokenized.pt|tokenized_lm=False",
        "flair-lm/forward.pt|is a Flair language model",
        "flair-lm|it has no config.json",
        "torch-formats/mixed-zip.pt|A plain state dict is imported as a folder",
        "hf-bert/model.safetensors|Import the folder",
        "flair-tagger/expected.json|neither safetensors nor a file from torch.save",
        "missing.pt|no such file"
      })
  void whatIsNotSupportedIsNamed(String sample, String message) {
    assertRefused(Samples.file(sample), message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"flair-tagger", "hf-bert", "pytorch-bilstm"})
  void folderIsRecognisedByWhatItHolds(String sample) {
    Importer.of(Samples.file(sample).toString()).writeTo(folder);
    try (Recognizer ner = Recognizer.builder(folder).backend(Backend.EJML).build()) {
      assertThat(ner.recognize("Anna Kowalska works for Norda Bank in Kraków.")).isNotEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"flair-tagger", "flair-0.4-tagger"})
  void truncatedFileIsRefused(String sample) throws IOException {
    byte[] whole = Files.readAllBytes(Samples.file(sample + "/model.pt"));
    assertRefused(
        Files.write(inputs.resolve("cut.pt"), Arrays.copyOf(whole, whole.length - 100)),
        "cut short");
  }

  @Test
  void flippedBitInAWeightIsCaughtByTheChecksum() throws IOException {
    byte[] whole = Files.readAllBytes(TAGGER);
    String weights = new String(Zips.entries(TAGGER).get("data/1"), ISO_8859_1);
    whole[new String(whole, ISO_8859_1).indexOf(weights)] ^= 1;
    assertRefused(Files.write(inputs.resolve("flipped.pt"), whole), "fails its checksum");
  }

  @Test
  void notANumberIsRefusedByTheTensorsName() throws IOException {
    assertRefused(withNotANumber(), "\"embeddings.list_embedding_1.lm.encoder.weight\" holds NaN");
  }

  @Test
  void existingFolderIsReplacedOnlyOnRequestAndOnlyByAWholeModel() throws IOException {
    Path out = Files.createDirectory(folder.resolve("out"));
    Path old = Files.writeString(out.resolve("old.txt"), "old");
    Importer broken = Importer.of(withNotANumber()).overwrite(true);

    assertThatThrownBy(() -> Importer.of(TAGGER).writeTo(out))
        .hasMessageContaining("already exists");
    assertThatThrownBy(() -> broken.writeTo(out)).hasMessageContaining("NaN");
    assertThat(old).hasContent("old");

    Importer.of(TAGGER).overwrite(true).writeTo(out);
    assertThat(out.toFile().list()).contains("config.json").doesNotContain("old.txt");
    assertThat(folder.toFile().list()).containsExactly("out");
  }

  @Test
  void neitherTheSourceNorATreeOfFoldersIsEverReplaced() throws IOException {
    Path source = Files.copy(TAGGER, inputs.resolve("model.pt"));
    Importer importer = Importer.of(source).overwrite(true);
    Path inner = Files.createDirectory(folder.resolve("documents"));

    assertThatThrownBy(() -> importer.writeTo(inputs)).hasMessageContaining("holds the source");
    assertThatThrownBy(() -> importer.writeTo(source)).hasMessageContaining("holds the source");
    assertThatThrownBy(() -> importer.writeTo(folder)).hasMessageContaining("is not a model");
    assertThat(source).hasSameBinaryContentAs(TAGGER);
    assertThat(inner).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {"projected", "pickled-modules", "transformer-context"})
  void damagedTaggerIsRefusedClearlyOrGivesAModelThatRuns(String variant) throws IOException {
    Map<String, byte[]> entries =
        Zips.entries(Samples.file("flair-variants/" + variant + "/model.pt"));
    byte[] pickle = entries.get("data.pkl");
    Mutations.check(
        pickle,
        pickle.length,
        80,
        damaged -> {
          entries.put("data.pkl", damaged);
          importAndRun(Zips.write(entries, inputs.resolve("model.pt")));
        });
  }

  @Test
  void damagedOldTaggerIsRefusedClearlyOrGivesAModelThatRuns() throws IOException {
    byte[] whole = Files.readAllBytes(Samples.file("flair-0.4-tagger/model.pt"));
    Mutations.check(
        whole,
        30_000,
        80,
        damaged -> importAndRun(Mutations.write(inputs.resolve("model.pt"), damaged)));
  }

  private void importAndRun(Path source) {
    Importer.of(source).overwrite(true).writeTo(folder.resolve("out"));
    try (Recognizer ner =
        Recognizer.builder(folder.resolve("out")).backend(Backend.EJML).threads(1).build()) {
      assertThat(ner.recognize("Anna left.")).allMatch(mention -> mention.end() <= 10);
    } catch (NestnerException e) {
      throw new IllegalStateException("The import wrote a model that does not load", e);
    }
  }

  private Path withNotANumber() throws IOException {
    Map<String, byte[]> entries = Zips.entries(TAGGER);
    Arrays.fill(entries.get("data/1"), 0, Float.BYTES, (byte) 0xFF);
    return Zips.write(entries, inputs.resolve("nan.pt"));
  }

  private void assertRefused(Path source, String message) {
    assertThatThrownBy(() -> Importer.of(source).writeTo(folder.resolve("out")))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining(source.toString())
        .hasMessageContaining(message);
    assertThat(folder).isEmptyDirectory();
  }
}
