/** Trains the one-pass span network. */
@NullMarked
package org.nestner.train.internal.span;

import org.jspecify.annotations.NullMarked;
