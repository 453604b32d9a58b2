/** The stages that work on the mentions of a whole document, whatever found them. */
@NullMarked
package org.nestner.internal.pipeline;

import org.jspecify.annotations.NullMarked;
