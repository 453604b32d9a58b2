/** Finds personal data with patterns and models. Not API. */
@NullMarked
package org.nestner.redact.internal.find;

import org.jspecify.annotations.NullMarked;
