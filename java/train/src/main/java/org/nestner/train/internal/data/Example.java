package org.nestner.train.internal.data;

import java.util.List;
import java.util.SortedSet;
import org.nestner.internal.nesting.Span;

/** A sentence with its gold mentions, in word offsets. */
public record Example(List<String> words, SortedSet<Span> mentions) {}
