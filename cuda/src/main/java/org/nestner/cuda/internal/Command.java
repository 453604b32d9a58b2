package org.nestner.cuda.internal;

import java.util.List;

/** One thing for a stream to do. Equal commands do the same, so a list of them names a graph. */
sealed interface Command {
  record Upload(long to, long from, int bytes) implements Command {}

  record Download(long to, long from, int bytes) implements Command {}

  record Launch(long function, Grid grid, List<Long> arguments) implements Command {}

  default boolean isCooperative() {
    return this instanceof Launch launch && launch.grid().cooperative();
  }
}
