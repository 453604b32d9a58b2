package org.nestner.train.internal.recipe;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.nestner.Precision;
import org.nestner.train.internal.embed.EmbedderRecipe;

/**
 * What the model that a training starts from settles.
 *
 * @param sizes members of the recipe's section for the network, which may not differ
 * @param storage like {@code precision}, only a default
 */
public record Inheritance(
    NetworkChoice.Kind kind,
    ObjectNode sizes,
    List<EmbedderRecipe> embedders,
    Precision storage,
    Precision precision) {}
