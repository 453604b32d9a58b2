/** Redaction beside Presidio. {@code docs/redaction.md} has the method. */
@NullMarked
package org.nestner.bench.redaction;

import org.jspecify.annotations.NullMarked;
