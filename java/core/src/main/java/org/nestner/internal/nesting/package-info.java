/** The iterative algorithm, apart from any network: tags, layers, the loop and the policies. */
@NullMarked
package org.nestner.internal.nesting;

import org.jspecify.annotations.NullMarked;
