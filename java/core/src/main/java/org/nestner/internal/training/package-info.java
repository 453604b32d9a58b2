/** Lets the command line start training without depending on the trainer and its large natives. */
@NullMarked
package org.nestner.internal.training;

import org.jspecify.annotations.NullMarked;
