package org.nestner.train.internal.embed;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.nestner.Precision;

/**
 * What an embedder needs to compute its vectors ahead of training.
 *
 * @param sentences every sentence that it will be asked for
 * @param tensorPrefix what the names of its tensors will start with
 * @param storage the number format in which the model will be written
 * @param scratch a folder with room for the vectors
 */
public record Preparation(
    Set<List<String>> sentences,
    String tensorPrefix,
    Precision storage,
    Path scratch,
    Consumer<String> log) {}
