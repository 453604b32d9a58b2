/** The sources of a word's input features. */
@NullMarked
package org.nestner.internal.network.embed;

import org.jspecify.annotations.NullMarked;
