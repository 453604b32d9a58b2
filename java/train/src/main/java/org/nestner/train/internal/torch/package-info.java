/**
 * Small building blocks on libtorch. Tensors are packed {@code [rows, width]}, as in the engine.
 */
@NullMarked
package org.nestner.train.internal.torch;

import org.jspecify.annotations.NullMarked;
