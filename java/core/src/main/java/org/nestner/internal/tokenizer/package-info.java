/**
 * Reads {@code tokenizer.json}, and gives the ids and offsets that Hugging Face's library gives.
 */
@NullMarked
package org.nestner.internal.tokenizer;

import org.jspecify.annotations.NullMarked;
