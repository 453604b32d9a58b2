/** Sentences and words as Flair finds them, which it does by the rules of the segtok library. */
@NullMarked
package org.nestner.internal.text.flair;

import org.jspecify.annotations.NullMarked;
