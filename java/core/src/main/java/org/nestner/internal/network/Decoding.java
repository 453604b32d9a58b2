package org.nestner.internal.network;

import org.jspecify.annotations.Nullable;
import org.nestner.Options;
import org.nestner.internal.nesting.Policies;

/**
 * What decides which spans a network accepts.
 *
 * @param policies the model's, or null unless it has two taggers
 */
public record Decoding(Options options, @Nullable Policies policies) {}
