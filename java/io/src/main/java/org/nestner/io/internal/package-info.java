/** What the modules that read files and talk to a terminal share. */
@NullMarked
package org.nestner.io.internal;

import org.jspecify.annotations.NullMarked;
