/** The files of a model folder: reading with validation, and atomic writing. */
@NullMarked
package org.nestner.internal.model;

import org.jspecify.annotations.NullMarked;
