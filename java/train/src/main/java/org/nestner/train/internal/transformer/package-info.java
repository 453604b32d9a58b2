/** Trains the iterative transformer and its flat baselines. */
@NullMarked
package org.nestner.train.internal.transformer;

import org.jspecify.annotations.NullMarked;
