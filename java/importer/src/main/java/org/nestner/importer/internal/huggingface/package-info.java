/** Reads Hugging Face encoders and token classifiers, from a folder or from the hub. */
@NullMarked
package org.nestner.importer.internal.huggingface;

import org.jspecify.annotations.NullMarked;
