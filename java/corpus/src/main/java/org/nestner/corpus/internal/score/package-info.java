/** Scores predictions against gold mentions. Not supported as an API. */
@NullMarked
package org.nestner.corpus.internal.score;

import org.jspecify.annotations.NullMarked;
