/** Tensors and files on their way from a checkpoint into a model folder. */
@NullMarked
package org.nestner.importer.internal.part;

import org.jspecify.annotations.NullMarked;
