/** Not supported from release to release. */
@NullMarked
package org.nestner.integrations.internal;

import org.jspecify.annotations.NullMarked;
