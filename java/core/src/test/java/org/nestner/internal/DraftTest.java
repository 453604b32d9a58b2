package org.nestner.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.internal.json.Json;
import org.nestner.internal.model.ModelFolderWriter;
import org.nestner.testing.TestFiles;

class DraftTest {
  @TempDir Path folder;

  /** Starts a draft, says so, and waits to be killed. */
  static final class Victim {
    public static void main(String[] args) throws IOException {
      try (Draft draft = new Draft(Path.of(args[0]))) {
        Files.writeString(draft.path(), "half");
        System.out.println("writing");
        System.in.readAllBytes();
      }
    }
  }

  private static void write(Path file, String text) throws IOException {
    try (Draft draft = new Draft(file)) {
      Files.writeString(draft.path(), text);
      draft.commit();
    }
  }

  @Test
  void draftOfAKilledRunIsRemovedButNotThatOfALiveOne() throws Exception {
    Process other =
        TestFiles.java(List.of(), Victim.class, folder.resolve("theirs").toString()).start();
    try {
      assertThat(other.inputReader(UTF_8).readLine()).isEqualTo("writing");
      write(folder.resolve("ours"), "first");
      assertThat(folder.toFile().list()).hasSize(2);
    } finally {
      other.destroyForcibly().waitFor();
    }
    assertThat(folder.toFile().list()).hasSize(2);

    write(folder.resolve("ours"), "second");
    assertThat(folder.toFile().list()).containsExactly("ours");
  }

  @Test
  void twoDraftsOfOneProcessLeaveEachOtherAlone() throws IOException {
    try (Draft slow = new Draft(folder.resolve("slow"))) {
      Files.writeString(slow.path(), "kept");
      write(folder.resolve("quick"), "text");
      slow.commit();
    }
    assertThat(folder.resolve("slow")).hasContent("kept");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void replacedFileOrFolderKeepsItsPermissions() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "old");
    Path model = Files.createDirectory(folder.resolve("model"));
    Files.writeString(model.resolve("old"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Files.setPosixFilePermissions(model, PosixFilePermissions.fromString("rwxr-x---"));

    write(file, "new");
    new ModelFolderWriter().replace(model, Json.object());

    assertThat(file).hasContent("new");
    assertThat(model.toFile().list()).containsOnly("config.json", "model.safetensors");
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(Files.getPosixFilePermissions(model))
        .isEqualTo(PosixFilePermissions.fromString("rwxr-x---"));
  }
}
