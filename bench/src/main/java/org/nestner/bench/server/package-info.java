/** The benchmark of the HTTP server. */
@NullMarked
package org.nestner.bench.server;

import org.jspecify.annotations.NullMarked;
