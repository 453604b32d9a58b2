package org.nestner.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.Backend;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Recognizer;
import org.nestner.internal.json.JsonObject;
import org.nestner.testing.TestFiles;

/** A folder written by a release opens in every later one. Never regenerate these fixtures. */
class FrozenFormatTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"format-1-bilstm", "format-1-compact", "format-1-kept-labels", "format-1-span"})
  void oldFolderGivesTheMentionsThatItGaveThen(String name) throws IOException {
    Path fixture = TestFiles.root().resolve("java/core/src/test/resources/frozen").resolve(name);
    List<String> lines = Files.readAllLines(fixture.resolve("expected.jsonl"));
    assertThat(lines).hasSize(Policy.values().length);

    try (Recognizer ner = Recognizer.builder(fixture).backend(Backend.EJML).build()) {
      for (String line : lines) {
        JsonObject expected = JsonObject.parse(line.getBytes(UTF_8), IllegalStateException::new);
        Options options = Options.defaults().policy(expected.choice("policy", Policy.class));
        assertThat(ner.recognize(expected.string("text"), options))
            .zipSatisfy(
                expected.objects("entities"),
                (mention, entity) -> {
                  assertThat(
                          List.of(mention.start(), mention.end(), mention.label(), mention.pass()))
                      .containsExactly(
                          entity.raw("start").asInt(),
                          entity.raw("end").asInt(),
                          entity.string("label"),
                          entity.raw("pass").asInt());
                  assertThat(mention.score())
                      .isCloseTo((float) entity.number("score"), within(1e-4f));
                });
      }
    }
  }
}
