/** What runs on the executors. Not supported as an API. */
@NullMarked
package org.nestner.spark.internal;

import org.jspecify.annotations.NullMarked;
