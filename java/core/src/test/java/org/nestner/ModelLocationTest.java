package org.nestner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.testing.RandomModel;

class ModelLocationTest {
  @TempDir Path folder;
  private Path zip;
  private List<List<Mention>> expected;

  private static List<List<Mention>> mentions(Recognizer.Builder builder) {
    try (Recognizer ner = builder.backend(Backend.EJML).threads(1).build()) {
      return ner.recognizeAll(RandomModel.TEXTS);
    }
  }

  @BeforeEach
  void pack() throws IOException {
    Path model = RandomModel.small().writeTo(folder.resolve("news"));
    expected = mentions(Recognizer.builder(model));
    zip = folder.resolve("my models.jar");
    try (FileSystem packed = FileSystems.newFileSystem(zip, Map.of("create", "true"))) {
      Path inside = Files.createDirectories(packed.getPath("models/news"));
      for (String file : model.toFile().list()) {
        Files.copy(model.resolve(file), inside.resolve(file));
      }
    }
  }

  @Test
  void modelLoadsFromAZipFileSystem() throws IOException {
    try (FileSystem packed = FileSystems.newFileSystem(zip)) {
      assertThat(mentions(Recognizer.builder(packed.getPath("/models/news")))).isEqualTo(expected);
    }
  }

  @Test
  void modelLoadsFromTheClassPathHoweverItsFolderIsSpelled() throws IOException {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {zip.toUri().toURL()}, null)) {
      for (String name : List.of("models/news", "/models/news/")) {
        assertThat(mentions(Recognizer.builder(loader, name))).isEqualTo(expected);
      }
      assertThatThrownBy(Recognizer.builder(loader, "models/sport")::build)
          .isInstanceOf(ModelException.class)
          .hasMessageContaining("the class path has no models/sport/config.json");
    }
  }
}
