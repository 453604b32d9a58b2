/** Reads documents in each input format. Not supported as an API. */
@NullMarked
package org.nestner.corpus.internal.read;

import org.jspecify.annotations.NullMarked;
