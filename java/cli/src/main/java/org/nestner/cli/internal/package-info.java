/** The {@code nestner} command. Its flags and output are supported; these classes are not. */
@NullMarked
package org.nestner.cli.internal;

import org.jspecify.annotations.NullMarked;
