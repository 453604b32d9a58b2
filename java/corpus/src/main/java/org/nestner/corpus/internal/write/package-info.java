/** Writes documents in each output format. Not supported as an API. */
@NullMarked
package org.nestner.corpus.internal.write;

import org.jspecify.annotations.NullMarked;
