/** Fits the numbers of the {@code probability} and {@code linear} policies. */
@NullMarked
package org.nestner.train.internal.policy;

import org.jspecify.annotations.NullMarked;
