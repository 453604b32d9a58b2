package org.nestner.train.internal.recipe;

import java.nio.file.Path;
import org.nestner.internal.json.Json;
import org.nestner.train.internal.TrainingRun;
import org.nestner.train.internal.bilstm.BiLstmRecipe;

/** Recipes for tests. */
public final class Recipes {
  private Recipes() {}

  /** Reads a file, or the default for null, and checks all of it. */
  public static Recipe read(Path file) {
    Recipe recipe = Recipe.read(file, null, Json.object(), null);
    TrainingRun.network(recipe, null);
    return recipe;
  }

  public static BiLstmRecipe bilstm(Path file) {
    return (BiLstmRecipe) TrainingRun.network(read(file), null);
  }
}
