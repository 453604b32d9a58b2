/** BERT-style encoders, and the networks and the embedder that are built on them. */
@NullMarked
package org.nestner.internal.network.transformer;

import org.jspecify.annotations.NullMarked;
