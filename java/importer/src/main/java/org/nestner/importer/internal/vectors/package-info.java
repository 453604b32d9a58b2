/** Readers of pretrained word vectors. */
@NullMarked
package org.nestner.importer.internal.vectors;

import org.jspecify.annotations.NullMarked;
