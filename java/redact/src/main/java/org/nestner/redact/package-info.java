/** Finds personal data, hides it and puts it back. Start at {@link org.nestner.redact.Redactor}. */
@NullMarked
package org.nestner.redact;

import org.jspecify.annotations.NullMarked;
