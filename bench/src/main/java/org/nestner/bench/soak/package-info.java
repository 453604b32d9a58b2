/** The long service cases. Each runs in a JVM of its own, under a small heap. Linux only. */
@NullMarked
package org.nestner.bench.soak;

import org.jspecify.annotations.NullMarked;
