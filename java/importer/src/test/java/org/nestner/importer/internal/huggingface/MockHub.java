package org.nestner.importer.internal.huggingface;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

/** Serves one model on loopback, with its weights behind a redirect to a second server. */
final class MockHub implements AutoCloseable {
  static final String ID = "owner/model";

  /** Each request as its method, its file and its authorization. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  volatile String commit = "a".repeat(40);
  volatile int forcedStatus;
  volatile UnaryOperator<byte[]> inTransit = UnaryOperator.identity();

  private final Path files;
  private final HttpServer hub = server();
  private final HttpServer storage = server();

  MockHub(Path files) throws IOException {
    this.files = files;
    hub.createContext("/" + ID + "/resolve/", this::answer);
    storage.createContext("/", exchange -> send(exchange, note(exchange)));
    hub.start();
    storage.start();
  }

  String endpoint() {
    return "http://127.0.0.1:" + hub.getAddress().getPort();
  }

  @Override
  public void close() {
    hub.stop(0);
    storage.stop(0);
  }

  private static HttpServer server() throws IOException {
    return HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      Path file = note(exchange);
      if (forcedStatus != 0 || !Files.exists(file)) {
        exchange.sendResponseHeaders(forcedStatus != 0 ? forcedStatus : 404, -1);
        return;
      }
      exchange.getResponseHeaders().add("X-Repo-Commit", commit);
      if (file.toString().endsWith(".safetensors")) {
        String address =
            "http://127.0.0.1:" + storage.getAddress().getPort() + "/" + file.getFileName();
        exchange.getResponseHeaders().add("Location", address);
        exchange.getResponseHeaders().add("X-Linked-Etag", '"' + sha256(file) + '"');
        exchange.sendResponseHeaders(302, -1);
      } else if (exchange.getRequestMethod().equals("HEAD")) {
        exchange.sendResponseHeaders(200, -1);
      } else {
        send(exchange, file);
      }
    }
  }

  private Path note(HttpExchange exchange) {
    String name = exchange.getRequestURI().getPath().replaceFirst(".*/", "");
    String authorization = exchange.getRequestHeaders().getFirst("Authorization");
    requests.add(exchange.getRequestMethod() + " " + name + " " + authorization);
    return files.resolve(name);
  }

  private void send(HttpExchange exchange, Path file) throws IOException {
    try (exchange) {
      byte[] bytes = Files.readAllBytes(file);
      exchange.sendResponseHeaders(200, bytes.length);
      exchange
          .getResponseBody()
          .write(file.toString().endsWith(".json") ? bytes : inTransit.apply(bytes));
    }
  }

  private static String sha256(Path file) throws IOException {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
