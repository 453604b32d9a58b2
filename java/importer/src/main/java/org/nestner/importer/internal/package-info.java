/** Recognises a source and writes its model folder. Nothing here is supported API. */
@NullMarked
package org.nestner.importer.internal;

import org.jspecify.annotations.NullMarked;
