package org.nestner.internal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Backend;
import org.nestner.ModelException;
import org.nestner.Recognizer;
import org.nestner.internal.json.Json;
import org.nestner.testing.RandomModel;
import org.nestner.testing.Trial;

class DamagedModelTest {
  @TempDir Path folder;
  private Path model;

  @BeforeEach
  void write() {
    model = RandomModel.small().writeTo(folder.resolve("model"));
  }

  private void load() {
    Recognizer.builder(model).backend(Backend.EJML).threads(1).build().close();
  }

  private void assertRefused(String... parts) {
    assertThatThrownBy(this::load)
        .isInstanceOf(ModelException.class)
        .hasMessageContainingAll(parts);
  }

  private void editConfig(String from, String to) throws IOException {
    Path config = model.resolve("config.json");
    assertThat(Files.readString(config)).contains(from);
    Files.writeString(config, Files.readString(config).replace(from, to));
  }

  /** Replaces the weights and their checksum, as a faulty exporter would. */
  private void replaceWeights(byte[] bytes) throws IOException {
    Path weights = model.resolve("model.safetensors");
    editConfig(checksum(Files.readAllBytes(weights)), checksum(bytes));
    Files.write(weights, bytes);
  }

  private static String checksum(byte[] bytes) {
    return "sha256:" + HexFormat.of().formatHex(ModelFolder.newDigest().digest(bytes));
  }

  @ParameterizedTest
  @ValueSource(strings = {"config.json", "model.safetensors", "words.json"})
  void truncatedOrMissingFileIsNamed(String file) throws IOException {
    byte[] bytes = Files.readAllBytes(model.resolve(file));
    Files.write(model.resolve(file), Arrays.copyOf(bytes, bytes.length / 2));
    assertRefused(file);

    Files.delete(model.resolve(file));
    assertRefused(file, "no such file");
  }

  @Test
  void oneFlippedBitIsNoticed() throws IOException {
    byte[] bytes = Files.readAllBytes(model.resolve("model.safetensors"));
    bytes[bytes.length - 100] ^= 1;
    Files.write(model.resolve("model.safetensors"), bytes);

    assertRefused("model.safetensors", "truncated or altered");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"formatVersion\" : 1 | \"formatVersion\" : 99 | version 99, but this release reads up to"
            + " version 1",
        "\"hidden\" : 11 | \"hidden\" : 12 | but config.json needs [48, 23]",
        "\"hidden\" : 11 | \"hidden\" : -1 | \"network.hidden\" must be a whole number",
        "\"layers\" : 2 | \"layers\" : 1 | has no place in config.json",
        "\"layers\" : 2 | \"layers\" : 3 | is missing",
        "\"layers\" : 2 | \"layers\" : 2, \"gated\" : true | \"network.gated\" is not a known key",
        "\"bilstm\" | \"mamba\" | \"mamba\", which this release does not have",
        "\"outsideIn\" : 0.6 | \"outsideIn\" : 60 | \"policies.probability.outsideIn\" must be a"
            + " number from 0",
        "\"insideOut\" : 0.7 | \"insideOut\" : -0.1 | \"policies.probability.insideOut\" must be a"
            + " number from 0",
        "\"threshold\" : 0.5 | \"threshold\" : 1.5 | \"policies.linear.threshold\" must be a number"
            + " from 0",
        "\"inner\" | \"outer\" | different labels",
        "\"words.json\" : | \"../words.json\" : | not the name of another file",
        "\"vocabulary\" : \"words.json\" | \"vocabulary\" : \"other.json\" | no checksum"
      })
  void wrongConfigIsExplained(String from, String to, String message) throws IOException {
    editConfig(from, to);

    assertRefused(message);
  }

  @Test
  void nanWeightIsRefusedEvenWithARightChecksum() throws IOException {
    byte[] bytes = Files.readAllBytes(model.resolve("model.safetensors"));
    Arrays.fill(bytes, bytes.length - 4, bytes.length, (byte) -1);
    replaceWeights(bytes);

    assertRefused("crf.end", "NaN");
  }

  @Test
  void anyDamageToTheHeaderIsRefusedCleanly() throws IOException {
    byte[] original = Files.readAllBytes(model.resolve("model.safetensors"));
    int header = (int) ByteBuffer.wrap(original).order(ByteOrder.LITTLE_ENDIAN).getLong();
    SplittableRandom random = new SplittableRandom(Trial.SEED);
    for (int trial = 0; trial < 150; trial++) {
      byte[] bytes =
          Arrays.copyOf(
              original, trial % 10 == 0 ? random.nextInt(original.length) : original.length);
      int at = random.nextInt(Math.min(bytes.length, trial % 5 == 0 ? Long.BYTES : header));
      bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(5)));
      replaceWeights(bytes);

      assertRefused("model.safetensors");
    }
  }

  @Test
  void failedWriteLeavesNothingBehindAndAnExistingFolderIsKept() throws IOException {
    ModelFolderWriter writer = new ModelFolderWriter();
    writer.weights().vector("broken", 1, () -> new float[] {Float.NaN});

    assertThatThrownBy(() -> writer.write(folder.resolve("new"), Json.object()))
        .hasMessageContaining("NaN");
    assertThatThrownBy(() -> writer.write(model, Json.object()))
        .hasMessageContaining("already exists");
    try (Stream<Path> children = Files.list(folder)) {
      assertThat(children).containsExactly(model);
    }
    load();
  }

  @Test
  void thresholdByWhichTheTrainerSilencesATaggerOpens() throws IOException {
    editConfig("\"outsideIn\" : 0.6", "\"outsideIn\" : 1.01");

    assertThatCode(this::load).doesNotThrowAnyException();
  }
}
