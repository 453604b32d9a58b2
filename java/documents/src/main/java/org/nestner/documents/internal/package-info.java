/** Streams files through a redactor or a mapping, and reports on that. */
@NullMarked
package org.nestner.documents.internal;

import org.jspecify.annotations.NullMarked;
