/** How the command line reaches the trainer, which it does not depend on. */
@NullMarked
package org.nestner.cli.internal.training;

import org.jspecify.annotations.NullMarked;
