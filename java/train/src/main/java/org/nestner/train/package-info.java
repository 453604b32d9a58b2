/**
 * Trains models. Start at {@link org.nestner.train.Trainer}.
 *
 * <p>This package is supported from release to release. Packages named {@code internal} are not.
 */
@NullMarked
package org.nestner.train;

import org.jspecify.annotations.NullMarked;
