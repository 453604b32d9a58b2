/** Reads and writes annotated documents, and scores them. Not supported as an API. */
@NullMarked
package org.nestner.corpus.internal;

import org.jspecify.annotations.NullMarked;
