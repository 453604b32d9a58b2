/** The trainer's counterparts of the engine's embedders. */
@NullMarked
package org.nestner.train.internal.embed;

import org.jspecify.annotations.NullMarked;
