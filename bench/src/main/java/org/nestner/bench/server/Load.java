package org.nestner.bench.server;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Clients that each send a request as soon as they have the last reply. */
final class Load {
  static final int CLIENTS = 16;

  interface Client {
    void run(Connection connection) throws IOException, InterruptedException;
  }

  private Load() {}

  /** Requests a second. Every reply must be a success. */
  static double rate(URI server, List<byte[]> requests, double seconds) {
    AtomicInteger sent = new AtomicInteger();
    long began = System.nanoTime();
    start(
            server,
            CLIENTS,
            connection -> {
              do {
                Connection.Answer answer =
                    connection.send(requests.get(sent.getAndIncrement() % requests.size()));
                if (answer.status() != 200) {
                  throw new IOException(answer.toString());
                }
              } while (secondsSince(began) < seconds);
            })
        .join();
    return sent.get() / secondsSince(began);
  }

  static CompletableFuture<Void> start(URI server, int clients, Client client) {
    Runnable one =
        () -> {
          try (Connection connection = new Connection(server)) {
            client.run(connection);
          } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
          }
        };
    return CompletableFuture.allOf(
        Stream.generate(() -> CompletableFuture.runAsync(one, task -> new Thread(task).start()))
            .limit(clients)
            .toArray(CompletableFuture<?>[]::new));
  }

  static double secondsSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }
}
