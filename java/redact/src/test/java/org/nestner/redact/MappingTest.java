package org.nestner.redact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MappingTest {
  private static final Redactor REDACTOR =
      Redactors.knowing("Ada Lovelace|Bob \"B\" Quill").build();

  private final Mapping mapping = new Mapping();

  @Test
  void conversationKeepsItsPseudonymsAndHidesWhatEarlierTurnsDid() {
    assertThat(REDACTOR.redact("I am Ada Lovelace.", mapping).text()).isEqualTo("I am PERSON_1.");
    assertThat(REDACTOR.redact("Is lovelace with Bob \"B\" Quill?", mapping).text())
        .isEqualTo("Is PERSON_1b with PERSON_2?");
    assertThat(mapping.restore("**PERSON_1**'s PERSON_1b, PERSON_12, PERSON_1さん"))
        .isEqualTo("**Ada Lovelace**'s lovelace, PERSON_12, Ada Lovelaceさん");
    assertThat(mapping.toMap()).containsOnlyKeys("PERSON_1", "PERSON_1b", "PERSON_2");
  }

  @Test
  void whoeverTypesAPseudonymDoesNotGetItsOriginal() {
    REDACTOR.redact("Ada Lovelace", mapping);

    String redacted = REDACTOR.redact("Who is PERSON_1?", mapping).text();

    assertThat(mapping.restore(redacted)).isEqualTo("Who is PERSON_1?");
  }

  @Test
  void originalsCanBeEscaped() {
    REDACTOR.redact("Bob \"B\" Quill", mapping);

    assertThat(mapping.restore("{\"to\":\"PERSON_1\"}", text -> text.replace("\"", "\\\"")))
        .isEqualTo("{\"to\":\"Bob \\\"B\\\" Quill\"}");
  }

  @Test
  void streamHoldsBackOnlyWhatMayBeAPseudonym() {
    REDACTOR.redact("Ada Lovelace", mapping);
    Restorer restorer = mapping.restorer();

    assertThat(restorer.next("Dear PERS")).isEqualTo("Dear ");
    assertThat(restorer.next("ON_1, PE")).isEqualTo("Ada Lovelace, ");
    assertThat(restorer.finish()).isEqualTo("PE");
  }

  @Test
  void fileIsItsOwnersAloneEvenWhereItReplacesAnother(@TempDir Path folder) throws IOException {
    assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"), "no POSIX");
    Path file = Files.writeString(folder.resolve("mapping.json"), "old");
    REDACTOR.redact("Ada Lovelace", mapping);

    mapping.write(file);

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(folder.toFile().list()).containsExactly("mapping.json");
    assertThat(Mapping.read(file).toMap()).isEqualTo(mapping.toMap());
  }

  /** Never change the fixture: users keep such files. */
  @Test
  void fileOfVersionOneRestoresAndGoesOn() throws IOException {
    Mapping frozen = Mapping.read(Path.of("src/test/resources/mapping-version-1.json"));

    assertThat(frozen.restore("PERSON_1, PERSON_1b, PERSON_3, PHONE_1"))
        .isEqualTo("Ada Lovelace, Lovelace, Jos\u00e9 Ruiz, +44 20 7946 0958");
    assertThat(REDACTOR.redact("Bob \"B\" Quill, ADA LOVELACE, +442079460958", frozen).text())
        .isEqualTo("PERSON_4, PERSON_1c, PHONE_1b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "Lovelace",
        "{\"format\":\"nestner-mapping\",\"version\":1,\"entries\":[{\"original\":\"Lovelace",
        "{\"format\":\"nestner-mapping\",\"version\":1,\"entries\":[{\"original\":\"Lovelace\"}]}"
      })
  void damagedFileIsRefusedAndNotQuoted(String json, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("m.json"), json);

    assertThatIOException()
        .isThrownBy(() -> Mapping.read(file))
        .withMessageContaining("m.json")
        .withMessageNotContaining("Lovelace");
  }

  @Test
  void laterVersionIsRefusedWithBothNamed() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Mapping.fromJson("{\"format\":\"nestner-mapping\",\"version\":2}"))
        .withMessageContainingAll("version 2", "up to 1");
  }
}
