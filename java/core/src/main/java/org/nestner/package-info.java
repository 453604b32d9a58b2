/**
 * Nested named entity recognition. Start at {@link org.nestner.Recognizer}.
 *
 * <p>This package is supported from release to release. Packages named {@code internal} are not.
 */
@NullMarked
package org.nestner;

import org.jspecify.annotations.NullMarked;
