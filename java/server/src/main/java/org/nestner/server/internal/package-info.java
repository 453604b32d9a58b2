/** The server and its routes. Not API. */
@NullMarked
package org.nestner.server.internal;

import org.jspecify.annotations.NullMarked;
