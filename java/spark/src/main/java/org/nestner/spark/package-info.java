/** Nested named entities in Spark. Start at {@link org.nestner.spark.MentionFinder}. */
@NullMarked
package org.nestner.spark;

import org.jspecify.annotations.NullMarked;
