/** Other runtimes as networks, so that our splitter, loop, CRF and policies run around them. */
@NullMarked
package org.nestner.bench.peer;

import org.jspecify.annotations.NullMarked;
