/** How fast the machine could at best do the work that a network gives it. */
@NullMarked
package org.nestner.bench.limit;

import org.jspecify.annotations.NullMarked;
