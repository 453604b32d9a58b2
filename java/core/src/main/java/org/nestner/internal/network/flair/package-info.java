/** Flair's flat sequence tagger, for imported models. */
@NullMarked
package org.nestner.internal.network.flair;

import org.jspecify.annotations.NullMarked;
