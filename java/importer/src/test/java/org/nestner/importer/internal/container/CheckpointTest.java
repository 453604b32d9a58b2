package org.nestner.importer.internal.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.importer.Samples;

class CheckpointTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"mixed-zip.pt", "mixed-legacy.pt", "mixed.safetensors"})
  void everyTypeAndLayoutGivesPyTorchsValues(String file) {
    try (Checkpoint checkpoint = Checkpoint.open(Samples.file("torch-formats/" + file))) {
      for (JsonNode expected : Samples.expected("torch-formats").get("mixed")) {
        StoredTensor tensor = checkpoint.tensor(expected.get("name").asText());
        assertThat(tensor.shape())
            .isEqualTo(expected.get("shape").valueStream().map(JsonNode::asInt).toList());
        assertThat(tensor.read())
            .as(tensor.name())
            .isEqualTo(Samples.floats(expected.get("values")));
      }
    }
  }

  @Test
  void stateDictInTheOlderFormGivesPyTorchsValues() {
    Path file = Samples.file("torch-formats/tagger-state-legacy.pt");
    try (Checkpoint checkpoint = Checkpoint.open(file)) {
      JsonNode all = Samples.expected("torch-formats").get("tagger_state");
      assertThat(checkpoint.names()).hasSize(all.size());
      for (JsonNode expected : all) {
        float[] values = checkpoint.tensor(expected.get("name").asText()).weights();
        assertThat(values).startsWith(Samples.floats(expected.get("first")));
        assertThat(values).endsWith(expected.get("last").floatValue());
      }
    }
  }

  @Test
  void shardsOfBothKindsAreReadThroughTheirIndex() throws IOException {
    Files.copy(Samples.file("torch-formats/mixed-zip.pt"), folder.resolve("a.bin"));
    Files.copy(Samples.file("torch-formats/mixed.safetensors"), folder.resolve("b.safetensors"));
    try (Checkpoint checkpoint =
        openIndex("{\"scalar\": \"a.bin\", \"int32\": \"b.safetensors\"}")) {
      assertThat(checkpoint.names()).containsExactly("scalar", "int32");
      assertThat(checkpoint.tensor("scalar").read()).containsExactly(2.5f);
      assertThat(checkpoint.tensor("int32").read()).containsExactly(7, -7);
    }
    assertThatThrownBy(() -> openIndex("{\"other\": \"a.bin\"}")).hasMessageContaining("lacks it");
    assertThatThrownBy(() -> openIndex("{\"x\": \"c.bin\"}"))
        .hasMessageContaining("c.bin: no such");
    assertThatThrownBy(() -> openIndex("{\"x\": \"../a.bin\"}")).hasMessageContaining("beside");
  }

  @Test
  void weightsMustBeFiniteFloatingPoint() {
    try (Checkpoint checkpoint = Checkpoint.open(Samples.file("torch-formats/mixed-zip.pt"))) {
      assertThatThrownBy(() -> checkpoint.tensor("fp16_edges").weights())
          .hasMessageContaining("\"fp16_edges\" holds Infinity");
      assertThatThrownBy(() -> checkpoint.tensor("int32").weights()).hasMessageContaining("I32");
    }
  }

  private Checkpoint openIndex(String map) throws IOException {
    Path index = folder.resolve("model.safetensors.index.json");
    return Checkpoint.open(Files.writeString(index, "{\"weight_map\": " + map + "}"));
  }
}
