/** Reads Flair's taggers and language models, in the layouts of releases 0.4 to 0.15. */
@NullMarked
package org.nestner.importer.internal.flair;

import org.jspecify.annotations.NullMarked;
