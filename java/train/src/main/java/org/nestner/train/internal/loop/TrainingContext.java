package org.nestner.train.internal.loop;

import java.io.PrintStream;
import org.jspecify.annotations.Nullable;
import org.nestner.train.internal.data.TrainingData;
import org.nestner.train.internal.recipe.Recipe;
import org.nestner.train.internal.start.StoredModel;

/**
 * What a training of any architecture is given.
 *
 * @param from the model to start from, if any
 * @param terminal where to draw a bar while an encoder is downloaded, if anywhere
 */
public record TrainingContext(
    Recipe recipe,
    TrainingData data,
    Report report,
    @Nullable StoredModel from,
    @Nullable PrintStream terminal) {}
