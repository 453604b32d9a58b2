/** Training on text that another model labels. */
@NullMarked
package org.nestner.train.internal.teacher;

import org.jspecify.annotations.NullMarked;
