/** Benchmarks. JMH times each kernel and the engine; {@code Ratios} compares them, interleaved. */
@NullMarked
package org.nestner.bench;

import org.jspecify.annotations.NullMarked;
