/**
 * The bidirectional iterative BiLSTM-CRF of Dadas and Protasiewicz (2020), and its compact form.
 */
@NullMarked
package org.nestner.internal.network.bilstm;

import org.jspecify.annotations.NullMarked;
