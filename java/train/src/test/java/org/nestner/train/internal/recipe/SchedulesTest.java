package org.nestner.train.internal.recipe;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.internal.nesting.Span;
import org.nestner.train.Architecture;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.TrainingData;

class SchedulesTest {
  @TempDir Path folder;

  private Recipe fitted(String json, int sentences) throws IOException {
    Example example = new Example(List.of("Ada"), new TreeSet<>(Set.of(new Span(0, 1, 0))));
    List<Example> examples = Collections.nCopies(sentences, example);
    return Recipes.read(Files.writeString(folder.resolve("recipe.json"), json))
        .fittedTo(new TrainingData(List.of("PER"), examples, examples), false);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{\"epochs\": \"auto\"}", "{\"compact\": {\"hidden\": 8}}"})
  void firstCorpusGetsTheCompactNetworkAndAScheduleOfItsSize(String json) throws IOException {
    Recipe recipe = fitted(json, 100);

    assertThat(recipe.source().architecture()).isEqualTo(Architecture.COMPACT);
    assertThat(recipe.epochs()).isEqualTo(52);
    assertThat(recipe.optimizer().batch()).isEqualTo(5);
    assertThat(recipe.export().fitThresholds()).isFalse();
  }

  @Test
  void whatIsStatedHoldsAndTheRestSuitsIt() throws IOException {
    Recipe recipe = fitted("{\"epochs\": 10, \"optimizer\": {\"batch\": 10}}", 100);

    assertThat(List.of(recipe.epochs(), recipe.optimizer().batch())).containsOnly(10);
    assertThat(recipe.optimizer().warmUpSteps()).isEqualTo(5);
  }

  @Test
  void largeCorpusKeepsTheDefaultRecipe() throws IOException {
    assertThat(fitted("{}", 10_000).json()).isEqualTo(Recipes.read(null).json());
  }
}
