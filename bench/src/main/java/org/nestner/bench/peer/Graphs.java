package org.nestner.bench.peer;

import java.util.List;
import org.nestner.internal.backend.Matrix;

/** One model's graphs, as {@code bench/peers/networks.py} describes them, in some runtime. */
public interface Graphs extends AutoCloseable {
  /** Thread-safe. */
  Matrix run(String graph, List<Feed> inputs);

  @Override
  void close();
}
