package org.nestner.corpus.internal.read;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.corpus.internal.StoredAnnotation;

/**
 * A mention as a file states it, before its offsets have been checked against the text.
 *
 * @param name what messages call it
 * @param fragments its ranges, in the file's unit; only brat has more than one
 * @param quote what the file says that it reads, if it says
 */
record Claim(
    String origin, String name, List<StoredAnnotation> fragments, @Nullable String quote) {}
