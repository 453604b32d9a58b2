/** Strict JSON for configs and recipes, with errors that name the key. */
@NullMarked
package org.nestner.internal.json;

import org.jspecify.annotations.NullMarked;
