/** Words, escapes and labels, which finding and hiding share. Not API. */
@NullMarked
package org.nestner.redact.internal.text;

import org.jspecify.annotations.NullMarked;
