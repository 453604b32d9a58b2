/** Phrases and regular expressions that find mentions beside a model. */
@NullMarked
package org.nestner.corpus.internal.rules;

import org.jspecify.annotations.NullMarked;
