/** Our own endpoints, and Hugging Face's. Not API. */
@NullMarked
package org.nestner.server.internal.api;

import org.jspecify.annotations.NullMarked;
