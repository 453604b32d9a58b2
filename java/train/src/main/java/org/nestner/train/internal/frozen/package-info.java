/** Computes the output of frozen weights once, with the engine, and keeps it for every epoch. */
@NullMarked
package org.nestner.train.internal.frozen;

import org.jspecify.annotations.NullMarked;
