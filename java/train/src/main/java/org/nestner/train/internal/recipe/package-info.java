/** Training settings, as versioned JSON. */
@NullMarked
package org.nestner.train.internal.recipe;

import org.jspecify.annotations.NullMarked;
