package org.nestner.train.internal.recipe;

import org.jspecify.annotations.Nullable;

/**
 * What the caller says of the network. Whatever is null is left to the recipe.
 *
 * @param encoder a folder or a hub id
 */
public record NetworkChoice(
    @Nullable Kind kind,
    @Nullable String encoder,
    @Nullable TeachingOrder order,
    @Nullable Inheritance from) {
  public static final NetworkChoice NONE = new NetworkChoice(null, null, null, null);

  /** The networks, each of which has a section of that name in a recipe. */
  public enum Kind {
    BILSTM,
    COMPACT,
    TRANSFORMER
  }
}
