/** Reads files as records of values, and writes them back with nothing but those changed. */
@NullMarked
package org.nestner.documents.internal.format;

import org.jspecify.annotations.NullMarked;
