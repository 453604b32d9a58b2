/** Training of the bidirectional iterative BiLSTM-CRF. */
@NullMarked
package org.nestner.train.internal.bilstm;

import org.jspecify.annotations.NullMarked;
