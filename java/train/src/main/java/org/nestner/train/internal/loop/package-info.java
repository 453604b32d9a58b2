/** The training loop: steps, schedules and checkpoints, for any network. */
@NullMarked
package org.nestner.train.internal.loop;

import org.jspecify.annotations.NullMarked;
