package org.nestner.internal.network;

import java.util.List;
import org.nestner.internal.nesting.Span;

/**
 * A span that a network accepts.
 *
 * @param pass the one that first found it, from 1
 * @param labelProbabilities one for each label if the call asked for alternatives, and else none
 */
public record ScoredSpan(Span span, float score, int pass, List<Float> labelProbabilities) {}
