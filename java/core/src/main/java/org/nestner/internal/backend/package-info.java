/**
 * The backend seam: a handful of whole-batch operations on opaque tensors. Networks are written
 * once against {@link org.nestner.internal.backend.Device} and {@link
 * org.nestner.internal.backend.Workspace}, which check every shape, so a backend never sees bad
 * input.
 */
@NullMarked
package org.nestner.internal.backend;

import org.jspecify.annotations.NullMarked;
