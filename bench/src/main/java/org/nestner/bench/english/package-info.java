/** The JVM's contenders in {@code bench/compare --english}. */
@NullMarked
package org.nestner.bench.english;

import org.jspecify.annotations.NullMarked;
