/** Redaction for Spring AI. */
@NullMarked
package org.nestner.integrations.springai;

import org.jspecify.annotations.NullMarked;
