/** Joins a model, a backend and threads, and takes input all the way to mentions. */
@NullMarked
package org.nestner.internal.engine;

import org.jspecify.annotations.NullMarked;
