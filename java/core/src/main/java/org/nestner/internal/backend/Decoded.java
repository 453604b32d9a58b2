package org.nestner.internal.backend;

/**
 * What a CRF says about each row.
 *
 * @param tags the tag on the best path, the lowest on a tie; in range even for NaN emissions
 * @param confidences the marginal probability of that tag's group
 */
@SuppressWarnings("ArrayRecordComponent")
public record Decoded(int[] tags, float[] confidences) {}
