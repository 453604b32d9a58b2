/** The files that hold tensors: safetensors and {@code torch.save}. They are only read as data. */
@NullMarked
package org.nestner.importer.internal.container;

import org.jspecify.annotations.NullMarked;
