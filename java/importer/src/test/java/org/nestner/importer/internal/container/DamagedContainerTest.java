package org.nestner.importer.internal.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.ModelException;
import org.nestner.importer.Mutations;
import org.nestner.importer.Samples;
import org.nestner.importer.Zips;

class DamagedContainerTest {
  /** A dict with a tensor "t" over the storage "0" of two floats; its shape and strides are %s. */
  @SuppressWarnings("StringConcatToTextBlock") // These are opcodes, not lines of text.
  private static final String TENSOR =
      "\200\2}U\1tctorch._utils\n"
          + "_rebuild_tensor_v2\n"
          + "((U\7storagectorch\n"
          + "FloatStorage\n"
          + "U\0010U\3cpuK\2tQK\0%stRs";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"mixed-zip.pt", "mixed-legacy.pt", "mixed.safetensors"})
  void damagedFileIsReadOrRefusedClearly(String name) throws IOException {
    byte[] whole = Files.readAllBytes(Samples.file("torch-formats/" + name));
    Mutations.check(
        whole,
        whole.length,
        500,
        damaged -> readAll(Mutations.write(folder.resolve(name), damaged)));
  }

  @Test
  void damagedShardIndexIsReadOrRefusedClearly() throws IOException {
    Files.copy(Samples.file("torch-formats/mixed.safetensors"), folder.resolve("a.safetensors"));
    byte[] index = "{\"weight_map\": {\"base\": \"a.safetensors\"}}".getBytes(UTF_8);
    Mutations.check(
        index,
        index.length,
        200,
        damaged -> readAll(Mutations.write(folder.resolve("m.index.json"), damaged)));
  }

  @Test
  void callsOfUnknownFunctionsStayInert() throws IOException {
    Path marker = folder.resolve("marker");
    String command = "touch " + marker;
    String call = "U\1xcos\nsystem\nU" + (char) command.length() + command + "\205Rs.";
    try (Checkpoint checkpoint =
        Checkpoint.open(pickle(TENSOR.formatted("K\2\205K\1\205") + call))) {
      assertThat(checkpoint.names()).containsExactly("t");
      assertThat(checkpoint.tensor("t").weights()).containsExactly(0, 0);
    }
    assertThat(marker).doesNotExist();
  }

  @Test
  void absurdSizesAreRefusedBeforeAnythingIsAllocated() throws IOException {
    String largest = "J\377\377\377\177";
    Map<String, String> messages =
        Map.of(
            TENSOR.formatted(largest + "\205K\1\205") + ".",
            "declares the shape",
            TENSOR.formatted("J\0\0\0\100\205K\0\205") + ".",
            "declares the shape",
            TENSOR.formatted("K\2\205" + largest + "\205") + ".",
            "declares the shape",
            "\200\4X\377\377\377\177.",
            "declares 2147483647 bytes",
            "\200\4\216\377\377\377\377\377\377\377\377.",
            "declares 18446744073709551615 bytes",
            "\200\4Nr\377\377\377\177.",
            "numbers an object 2147483647");
    for (Map.Entry<String, String> entry : messages.entrySet()) {
      Path file = pickle(entry.getKey());
      assertThatThrownBy(() -> readAll(file))
          .isInstanceOf(ModelException.class)
          .hasMessageContaining(entry.getValue());
    }
  }

  @Test
  void deepAndCyclicValuesAreNeverWalked() throws IOException {
    String deepKey = "N" + "\205".repeat(200_000) + "Ns";
    String cyclicKey = "]q\0h\0aNs";
    try (Checkpoint checkpoint =
        Checkpoint.open(pickle(TENSOR.formatted("K\2\205K\1\205") + deepKey + cyclicKey + "."))) {
      assertThat(checkpoint.names()).containsExactly("t");
    }
  }

  private Path pickle(String opcodes) throws IOException {
    return Zips.write(
        Map.of("data.pkl", opcodes.getBytes(ISO_8859_1), "data/0", new byte[8]),
        folder.resolve("made.pt"));
  }

  private static void readAll(Path file) {
    try (Checkpoint checkpoint = Checkpoint.open(file)) {
      checkpoint.names().forEach(name -> checkpoint.tensor(name).read());
    }
  }
}
