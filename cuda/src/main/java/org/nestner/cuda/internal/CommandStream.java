package org.nestner.cuda.internal;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;

/**
 * A stream. It replays a long list of commands as a graph, from the second time that it sees it.
 */
final class CommandStream implements AutoCloseable {
  private static final int MOST_ARGUMENTS = 16;
  private static final int SHORTEST_GRAPH = 16;
  // A transformer's pass is a graph for each length of sentence.
  private static final int MOST_GRAPHS = 256;
  private static final long SEEN_ONCE = 0;

  /**
   * A cooperative launch needs all its blocks resident, and the registers hold two such grids. With
   * more in flight, each might get only some of its blocks, and wait for the others.
   */
  private static final Semaphore COOPERATIVE_GRIDS = new Semaphore(2, true);

  private final long stream = Driver.createStream();
  // A launch takes a pointer to each argument: the values come first here, then those pointers.
  private final ByteBuffer arguments = DriverLibrary.buffer(2 * MOST_ARGUMENTS * Long.BYTES);
  private final long values = DriverLibrary.address(arguments);
  private final Map<List<Command>, Long> graphs = new LinkedHashMap<>(MOST_GRAPHS, 1, true);
  private boolean holdsGrid;

  CommandStream() {
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
      arguments.putLong((MOST_ARGUMENTS + i) * Long.BYTES, values + (long) i * Long.BYTES);
    }
  }

  void submit(List<Command> commands) {
    if (commands.size() < SHORTEST_GRAPH || commands.stream().anyMatch(Command::isCooperative)) {
      commands.forEach(this::issue);
      return;
    }
    Long graph = graphs.get(commands);
    if (graph == null) {
      if (graphs.size() == MOST_GRAPHS) {
        destroy(requireNonNull(graphs.remove(graphs.keySet().iterator().next())));
      }
      graphs.put(commands, SEEN_ONCE);
      commands.forEach(this::issue);
      return;
    }
    if (graph == SEEN_ONCE) {
      graph = Driver.capture(stream, () -> commands.forEach(this::issue));
      graphs.put(commands, graph);
    }
    Driver.launchGraph(graph, stream);
  }

  void await() {
    try {
      Driver.await(stream);
    } finally {
      releaseGrid();
    }
  }

  /** Must come before memory that a graph may name is freed. */
  void forgetGraphs() {
    graphs.values().forEach(CommandStream::destroy);
    graphs.clear();
  }

  @Override
  public void close() {
    try {
      Driver.destroyStream(stream);
      forgetGraphs();
    } finally {
      releaseGrid();
    }
  }

  private void issue(Command command) {
    if (command.isCooperative() && !holdsGrid) {
      COOPERATIVE_GRIDS.acquireUninterruptibly();
      holdsGrid = true;
    }
    if (command instanceof Command.Launch launch) {
      for (int i = 0; i < launch.arguments().size(); i++) {
        // Little-endian, so a 32-bit parameter finds its value at the same address.
        arguments.putLong(i * Long.BYTES, launch.arguments().get(i));
      }
      Driver.launch(launch.function(), launch.grid(), stream, values + MOST_ARGUMENTS * Long.BYTES);
    } else if (command instanceof Command.Upload copy) {
      Driver.copyToDevice(copy.to(), copy.from(), copy.bytes(), stream);
    } else if (command instanceof Command.Download copy) {
      Driver.copyToHost(copy.to(), copy.from(), copy.bytes(), stream);
    }
  }

  private void releaseGrid() {
    if (holdsGrid) {
      holdsGrid = false;
      COOPERATIVE_GRIDS.release();
    }
  }

  private static void destroy(long graph) {
    if (graph != SEEN_ONCE) {
      Driver.destroyGraph(graph);
    }
  }
}
