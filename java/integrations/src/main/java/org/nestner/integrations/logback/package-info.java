/** Redaction for Logback. */
@NullMarked
package org.nestner.integrations.logback;

import org.jspecify.annotations.NullMarked;
