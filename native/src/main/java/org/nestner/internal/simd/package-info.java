/**
 * The {@code simd} backend: owns native memory, and divides the C++ kernels' work among threads.
 */
@NullMarked
package org.nestner.internal.simd;

import org.jspecify.annotations.NullMarked;
