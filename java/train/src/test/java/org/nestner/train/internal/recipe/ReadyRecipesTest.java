package org.nestner.train.internal.recipe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.importer.internal.JsonFiles;
import org.nestner.testing.TestFiles;

/** The recipes under {@code weights}. */
class ReadyRecipesTest {
  private static final Path WEIGHTS = TestFiles.root().resolve("weights");

  private static List<Path> find(Path folder, String glob) throws IOException {
    PathMatcher matcher = folder.getFileSystem().getPathMatcher("glob:" + glob);
    try (Stream<Path> files = Files.walk(folder, 2)) {
      return files.filter(file -> matcher.matches(folder.relativize(file))).sorted().toList();
    }
  }

  @Test
  void allParseAndNoTwoAreTheSame() throws IOException {
    assertThat(find(WEIGHTS, "{*/recipe.json,recipes/*.json}"))
        .isNotEmpty()
        .map(file -> Recipes.read(file).fingerprint())
        .doesNotHaveDuplicates();
  }

  @Test
  void bundledModelsWereTrainedWithTheRecipesBesideThem() throws IOException {
    List<Path> recipes = find(WEIGHTS, "*/recipe.json");
    assertThat(recipes).isNotEmpty();
    for (Path recipe : recipes) {
      JsonNode config = JsonFiles.read(recipe.resolveSibling("config.json"));
      assertThat(Recipes.read(recipe).export().propagation().orElse(-1))
          .as("export.propagation of %s", recipe)
          .isEqualTo(config.path("propagation").asDouble(-1));
      JsonNode provenance = config.get("provenance");
      JsonNode recorded = provenance.get("recipe");
      if (provenance.has("from")) {
        // A model of several stages records its last one, with the first one's sizes.
        JsonNode last = Recipes.read(recipe.resolveSibling("build/finishing.json")).json();
        assertThat(
                List.of(
                    recorded.get("epochs"),
                    recorded.at("/optimizer/rate"),
                    recorded.findValue("hidden")))
            .containsExactly(
                last.get("epochs"),
                last.at("/optimizer/rate"),
                Recipes.read(recipe).json().findValue("hidden"));
        continue;
      }
      ObjectNode stated = Recipes.read(recipe).json();
      assertThat((JsonNode) stated.without("export"))
          .isEqualTo(((ObjectNode) recorded).without("export"));
    }
  }

  @Test
  void spellingsOfEarlierReleasesMeanTheSame(@TempDir Path folder) throws IOException {
    String recipe = "{%s \"transformer\": {\"encoder\": \"a/b\", \"writeScheme\": \"%s\"}}";
    Path earlier = folder.resolve("earlier.json");
    Path today = folder.resolve("today.json");
    Files.writeString(earlier, recipe.formatted("\"version\": 1, \"epochs\": \"auto\",", "bioul"));
    Files.writeString(today, recipe.formatted("", "bioes"));

    assertThat(Recipes.read(earlier).json()).isEqualTo(Recipes.read(today).json());
  }

  @Test
  void noteIsNoSetting(@TempDir Path folder) throws IOException {
    Path noted =
        Files.writeString(folder.resolve("recipe.json"), "{\"note\": \"Try this first.\"}");

    assertThat(Recipes.read(noted).fingerprint()).isEqualTo(Recipes.read(null).fingerprint());
  }

  @ParameterizedTest
  @CsvSource({"orders,6", "tag-layer,7", "schemes,4"})
  void studyWritesADifferentRecipeForEachVariantAndSeed(
      String study, int variants, @TempDir Path out) throws IOException, InterruptedException {
    Path recipes = WEIGHTS.resolve("recipes");
    ProcessBuilder script =
        new ProcessBuilder(
            "python3",
            recipes.resolve("study.py").toString(),
            study,
            recipes.resolve("quaero.json").toString(),
            out.toString());
    Process process;
    try {
      process = script.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    } catch (IOException e) {
      process = abort("python3 is not installed");
    }
    assertThat(process.waitFor()).isZero();

    assertThat(find(out, "*.json"))
        .hasSize(3 * variants)
        .map(file -> Recipes.read(file).fingerprint())
        .doesNotHaveDuplicates();
  }
}
