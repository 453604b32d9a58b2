/** Cuts text into sentences and words without ever moving an offset. */
@NullMarked
package org.nestner.internal.text;

import org.jspecify.annotations.NullMarked;
