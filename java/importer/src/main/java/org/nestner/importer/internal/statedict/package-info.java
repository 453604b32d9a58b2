/** Imports nested models that were trained in PyTorch under our own tensor names. */
@NullMarked
package org.nestner.importer.internal.statedict;

import org.jspecify.annotations.NullMarked;
