/** Training that starts from another model. */
@NullMarked
package org.nestner.train.internal.start;

import org.jspecify.annotations.NullMarked;
