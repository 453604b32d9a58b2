/** A network that finds nested mentions in one pass, by scoring spans. */
@NullMarked
package org.nestner.internal.network.span;

import org.jspecify.annotations.NullMarked;
