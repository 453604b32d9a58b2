/**
 * The cuda backend. It queues the kernels of {@code src/main/cuda} through the driver API, and
 * knows nothing of the driver double that it is tested on.
 */
@NullMarked
package org.nestner.cuda.internal;

import org.jspecify.annotations.NullMarked;
