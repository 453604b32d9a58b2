package org.nestner.train.internal.transformer;

import java.util.List;
import java.util.Set;
import org.nestner.internal.nesting.Span;
import org.nestner.train.internal.data.Example;

/**
 * One sentence's turn in an epoch. Its passes share one run of the lower layers.
 *
 * @param shown for each pass to learn, the mentions that count as already found
 */
record Sample(Example example, List<Set<Span>> shown) {}
