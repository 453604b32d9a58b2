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
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

/** Serves one model on loopback, with its weights behind a redirect to a second server. */
final class MockHub implements AutoCloseable {
  static final String ID = "owner/model";

  /** Each request as its method, its file and its authorization. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  volatile String commit = "a".repeat(40);
  volatile int forcedStatus;
  volatile String errorCode = "";
  volatile String rateLimit = "";
  volatile boolean honoursRanges = true;

  /** The statuses of the next answers. */
  final Queue<Integer> hiccups = new ConcurrentLinkedQueue<>();

  final List<String> paths = new CopyOnWriteArrayList<>();
  final List<String> ranges = new CopyOnWriteArrayList<>();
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
      paths.add(exchange.getRequestURI().getRawPath());
      int status = hiccups.isEmpty() ? forcedStatus : hiccups.remove();
      if (status != 0) {
        exchange.getResponseHeaders().add("X-Error-Code", errorCode);
        exchange.getResponseHeaders().add("RateLimit", rateLimit);
        exchange.sendResponseHeaders(status, -1);
        return;
      }
      exchange.getResponseHeaders().add("X-Repo-Commit", commit);
      if (!Files.exists(file)) {
        exchange.getResponseHeaders().add("X-Error-Code", "EntryNotFound");
        exchange.sendResponseHeaders(404, -1);
      } else if (file.toString().endsWith(".safetensors")) {
        String address =
            "http://127.0.0.1:" + storage.getAddress().getPort() + "/" + file.getFileName();
        exchange.getResponseHeaders().add("Location", address);
        exchange.getResponseHeaders().add("X-Linked-Etag", '"' + sha256(file) + '"');
        exchange.sendResponseHeaders(302, -1);
      } else {
        exchange.getResponseHeaders().add("ETag", "W/\"" + sha256(file).substring(24) + '"');
        if (exchange.getRequestMethod().equals("HEAD")) {
          exchange.sendResponseHeaders(200, -1);
        } else {
          send(exchange, file);
        }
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
      String range = exchange.getRequestHeaders().getFirst("Range");
      boolean isPart = range != null && honoursRanges;
      if (isPart) {
        ranges.add(range);
        bytes =
            Arrays.copyOfRange(bytes, Integer.parseInt(range.replaceAll("\\D", "")), bytes.length);
      }
      exchange.sendResponseHeaders(isPart ? 206 : 200, bytes.length);
      exchange
          .getResponseBody()
          .write(file.toString().endsWith(".json") ? bytes : inTransit.apply(bytes));
      exchange.getResponseBody().flush();
    }
  }

  static String sha256(Path file) throws IOException {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
