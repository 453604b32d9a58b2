package org.nestner.bench.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.nestner.bench.Child;
import org.nestner.cli.internal.Main;

/** A server in a process of its own. */
record Service(Process process, URI url) implements AutoCloseable {
  private static final String READY = "Ready at ";
  private static final int HEAP_MEBIBYTES = 512;

  static Service nestner() throws IOException {
    return whenReady(
        Child.start(Child.fixedHeap(HEAP_MEBIBYTES), Main.class, "serve", "--port", 0));
  }

  static Service presidio(Path root) throws IOException {
    ProcessBuilder python =
        new ProcessBuilder(
            requireNonNull(System.getenv("NESTNER_BENCH_PRESIDIO"), "Use bench/server/run"),
            root.resolve("bench/server/presidio_service.py").toString());
    // There is a worker for each processor already.
    python.environment().putAll(Map.of("OMP_NUM_THREADS", "1", "OPENBLAS_NUM_THREADS", "1"));
    return whenReady(python.redirectError(ProcessBuilder.Redirect.INHERIT).start());
  }

  private static Service whenReady(Process process) throws IOException {
    String line = process.inputReader(UTF_8).readLine();
    if (line == null || !line.startsWith(READY)) {
      process.destroy();
      throw new IOException("The server did not start");
    }
    return new Service(process, URI.create(line.substring(READY.length())));
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
