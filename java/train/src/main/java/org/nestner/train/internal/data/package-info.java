/** Gold documents as sentences of words with layered mentions. */
@NullMarked
package org.nestner.train.internal.data;

import org.jspecify.annotations.NullMarked;
