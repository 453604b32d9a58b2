/** Chooses pseudonyms, keeps them and puts the originals back. Not API. */
@NullMarked
package org.nestner.redact.internal.hide;

import org.jspecify.annotations.NullMarked;
