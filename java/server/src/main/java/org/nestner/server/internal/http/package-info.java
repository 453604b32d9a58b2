/** Guards, reads, queues and answers requests. Not API. */
@NullMarked
package org.nestner.server.internal.http;

import org.jspecify.annotations.NullMarked;
