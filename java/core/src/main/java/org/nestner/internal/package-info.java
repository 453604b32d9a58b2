/** Not supported: anything under this package can change in any release. */
@NullMarked
package org.nestner.internal;

import org.jspecify.annotations.NullMarked;
