/**
 * Turns models that were trained in Python into model folders. See {@link
 * org.nestner.importer.Importer}.
 */
@NullMarked
package org.nestner.importer;

import org.jspecify.annotations.NullMarked;
