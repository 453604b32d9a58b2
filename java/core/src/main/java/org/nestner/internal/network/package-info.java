/** What the networks share. Each is written once, above the backend seam. */
@NullMarked
package org.nestner.internal.network;

import org.jspecify.annotations.NullMarked;
