/** GLiNER (Zaratiana and others, 2024), which scores spans against the names of a call's labels. */
@NullMarked
package org.nestner.internal.network.gliner;

import org.jspecify.annotations.NullMarked;
