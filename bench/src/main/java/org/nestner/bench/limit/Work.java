package org.nestner.bench.limit;

import org.nestner.Precision;

/**
 * The products of one operation.
 *
 * @param bytes how many bytes of weights it reads, counting each LSTM step
 * @param reusedBytes the size of the weights that it reads again and again, or 0 if it reads its
 *     weights once, so that they compete for the caches with the whole model's
 */
public record Work(Precision precision, long multiplyAdds, long bytes, long reusedBytes) {}
