package org.nestner.train.internal.recipe;

import java.nio.file.Path;
import java.util.List;
import org.nestner.internal.json.JsonObject;
import org.nestner.train.internal.embed.EmbedderRecipe;

/**
 * The sizes and the regularisation of a compact network.
 *
 * @param trunk the settings that it has in common with the pair; their sizes are the trunk's
 * @param summary the width to which the trunk's states are cut down for the heads
 */
public record CompactRecipe(BiLstmRecipe trunk, int summary, int headHidden)
    implements NetworkRecipe {
  static CompactRecipe read(JsonObject json, Path folder, List<EmbedderRecipe> inherited) {
    return new CompactRecipe(
        BiLstmRecipe.read(json, folder, inherited),
        json.integer("summary", 1, 4096),
        json.integer("headHidden", 1, 4096));
  }
}
