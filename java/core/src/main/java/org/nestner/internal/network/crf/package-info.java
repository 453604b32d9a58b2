/** The head of both papers: CRF taggers that run until a pass finds nothing new. */
@NullMarked
package org.nestner.internal.network.crf;

import org.jspecify.annotations.NullMarked;
