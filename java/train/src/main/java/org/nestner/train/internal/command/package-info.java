/** Gives the command line its {@code train} command, through the public API. */
@NullMarked
package org.nestner.train.internal.command;

import org.jspecify.annotations.NullMarked;
