package org.nestner.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.nestner.testing.TestFiles;

/** A bundled model is not verified when it loads, so it is here. */
class BundledChecksumsTest {
  @Test
  void everyBundledModelHasTheFilesThatItsConfigNames() throws IOException {
    try (Stream<Path> all = Files.list(TestFiles.root().resolve("weights"))) {
      List<Path> models = all.filter(each -> Files.exists(each.resolve("config.json"))).toList();

      assertThat(models)
          .hasSizeGreaterThanOrEqualTo(BundledModel.values().length)
          .allSatisfy(model -> ModelFolder.open(model).close());
    }
  }
}
