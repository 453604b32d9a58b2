/** Presidio's REST API. Not API. */
@NullMarked
package org.nestner.server.internal.presidio;

import org.jspecify.annotations.NullMarked;
