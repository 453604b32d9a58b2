/** The trainer. It is used through {@code nestner train}; none of it is supported as an API. */
@NullMarked
package org.nestner.train.internal;

import org.jspecify.annotations.NullMarked;
