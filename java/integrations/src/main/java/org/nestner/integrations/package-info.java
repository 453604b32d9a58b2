/** What the adapters for language models share. */
@NullMarked
package org.nestner.integrations;

import org.jspecify.annotations.NullMarked;
