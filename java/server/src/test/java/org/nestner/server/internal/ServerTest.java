package org.nestner.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.nestner.Recognizer;
import org.nestner.Source;
import org.nestner.redact.Redactor;
import org.nestner.server.internal.http.Limits;

/** Limits, slow clients and the life cycle, with a detector that stands still on request. */
@Timeout(120)
class ServerTest {
  private static final String POST = "POST /v1/recognize HTTP/1.1\r\nHost: localhost\r\n";
  private static final Redactor REDACTOR = Redactor.builder().noDefaultModels().threads(1).build();

  private final CompletableFuture<Void> released = new CompletableFuture<>();
  private final ExecutorService callers = Executors.newCachedThreadPool();
  private final Recognizer recognizer =
      Recognizer.builder().noModel().threads(1).source(new WholeText()).build();
  private Server server;
  private Client client;

  private final class WholeText implements Source {
    @Override
    public String name() {
      return "whole";
    }

    @Override
    public List<String> labels() {
      return List.of("ALL");
    }

    @Override
    public List<Match> find(Text text) {
      if (text.original().startsWith("wait")) {
        released.join();
      } else if (text.original().startsWith("fail")) {
        throw new IllegalStateException(text.original());
      }
      return List.of(new Match(0, text.original().length(), "ALL", 1));
    }
  }

  private void start(String token, Limits limits) {
    server = new Server(recognizer, REDACTOR, Client.anyLoopbackPort(), token, limits);
    client = new Client(server.start());
  }

  private void startWithOneWorker() {
    start(null, new Limits(1, 1, 1 << 20, Duration.ofSeconds(60)));
  }

  @AfterEach
  void stop() {
    released.complete(null);
    server.close();
    callers.shutdown();
    recognizer.close();
  }

  private Client.Answer recognize(String text) {
    return client.post("/v1/recognize", Map.of("text", text), "Connection", "close");
  }

  private static String echo(Client.Answer answer) {
    return answer.json().at("/entities/0/text").asText();
  }

  private void awaitMetric(String line) throws InterruptedException {
    while (client.get("/metrics", "Connection", "close").body().lines().noneMatch(line::equals)) {
      Thread.sleep(20);
    }
  }

  private List<Future<Client.Answer>> fillWorkerAndQueue() throws InterruptedException {
    Future<Client.Answer> running = callers.submit(() -> recognize("wait"));
    awaitMetric("nestner_running 1.0");
    Future<Client.Answer> queued = callers.submit(() -> recognize("queued"));
    awaitMetric("nestner_queued 1.0");
    return List.of(running, queued);
  }

  @Test
  void fullQueueRefusesAtOnceAndLosesNothing() throws Exception {
    startWithOneWorker();
    List<Future<Client.Answer>> taken = fillWorkerAndQueue();

    Client.Answer refused = recognize("third");
    released.complete(null);

    refused.isRefused(429, "busy");
    assertThat(refused.headers()).containsKey("Retry-After");
    assertThat(taken).map(each -> echo(each.get())).containsExactly("wait", "queued");
    awaitMetric("nestner_requests_seconds_count{route=\"POST /v1/recognize\",status=\"429\"} 1");
  }

  @Test
  void shutdownFinishesWhatItHasTaken() throws Exception {
    startWithOneWorker();
    List<Future<Client.Answer>> taken = fillWorkerAndQueue();

    Future<?> closing = callers.submit(server::close);
    // Longer than Jetty lets a connection be silent while it stops.
    assertThatThrownBy(() -> closing.get(1500, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    released.complete(null);
    closing.get();

    assertThat(taken).map(each -> echo(each.get())).containsExactly("wait", "queued");
  }

  @Test
  void eachOfManyCallersGetsItsOwnReply() throws Exception {
    start(null, Limits.defaults());
    List<String> texts = IntStream.range(0, 48).mapToObj(i -> "text " + i).toList();

    List<Future<String>> replies =
        texts.stream().map(text -> callers.submit(() -> echo(recognize(text)))).toList();

    assertThat(replies).map(Future::get).isEqualTo(texts);
  }

  @Test
  void slowAndCutUploadsHoldNoWorker() throws Exception {
    startWithOneWorker();
    List<Socket> slow = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      slow.add(client.open(POST + "Content-Length: 100\r\n\r\n{\"text\":"));
      slow.add(client.open(POST));
    }
    slow.add(
        client.open(POST + "Content-Length: 2000000\r\n\r\n" + " ".repeat((1 << 20) + (64 << 10))));
    awaitMetric("nestner_held_bytes 1048576.0");

    assertThat(echo(recognize("served"))).isEqualTo("served");
    recognize("a".repeat(70_000)).isRefused(429, "busy");
    for (Socket socket : slow) {
      socket.close();
    }
    awaitMetric("nestner_held_bytes 0.0");
    assertThat(echo(recognize("a".repeat(70_000)))).hasSize(70_000);
  }

  @Test
  void clientThatDoesNotReadHoldsNoWorker() throws Exception {
    startWithOneWorker();
    String span = "{\"entity_type\": \"A\", \"start\": %d, \"end\": %<d}";
    String body =
        "{\"text\": \"%s\", \"anonymizers\": {\"A\": {\"type\": \"replace\", \"new_value\": \"%s\"}}, \"analyzer_results\": %s}"
            .formatted(
                "a".repeat(20),
                "b".repeat(300_000),
                IntStream.range(0, 20).mapToObj(span::formatted).toList());

    try (Socket stalled =
        client.open(
            "POST /anonymize HTTP/1.1\r\nHost: localhost\r\nContent-Length: "
                + body.length()
                + "\r\n\r\n"
                + body)) {
      assertThat(new String(stalled.getInputStream().readNBytes(12), UTF_8))
          .isEqualTo("HTTP/1.1 200");
      assertThat(echo(recognize("served"))).isEqualTo("served");
    }
    awaitMetric("nestner_held_bytes 0.0");
  }

  @Test
  void bodyThatNeverEndsTimesOut() throws IOException {
    start(null, new Limits(1, 1, 1 << 20, Duration.ofSeconds(2)));

    assertThat(client.raw(POST + "Content-Length: 100\r\n\r\n{")).startsWith("HTTP/1.1 408");
  }

  @Test
  void bodyPastTheLimitIsRefusedHoweverItIsSent() throws IOException {
    start(null, Limits.defaults());
    int size = Limits.BODY_BYTES + 1;

    assertThat(client.raw(POST + "Content-Length: " + size + "\r\n\r\n"))
        .startsWith("HTTP/1.1 413");
    assertThat(
            client.raw(
                POST
                    + "Transfer-Encoding: chunked\r\n\r\n%x\r\n".formatted(size)
                    + " ".repeat(size)))
        .startsWith("HTTP/1.1 413");
    // Most clients read nothing until they have sent everything.
    assertThat(client.raw(POST + "Content-Length: " + 4 * size + "\r\n\r\n" + " ".repeat(4 * size)))
        .startsWith("HTTP/1.1 413")
        .contains("4 MiB");
  }

  @Test
  void failureIsLoggedWithoutTheText() {
    startWithOneWorker();
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    StreamHandler handler = new StreamHandler(log, new SimpleFormatter());
    Logger logger = Logger.getLogger("org.nestner");
    logger.addHandler(handler);
    logger.setUseParentHandlers(false);
    try {
      recognize("fail for Ottoline").isRefused(500, "Internal server error");
    } finally {
      logger.setUseParentHandlers(true);
      logger.removeHandler(handler);
      handler.flush();
    }

    assertThat(log.toString(UTF_8)).contains("IllegalStateException").doesNotContain("Ottoline");
    assertThat(echo(recognize("served"))).isEqualTo("served");
  }

  @Test
  void probesNeedNoTokenAndReadinessFollowsTheWarmUp() {
    start("sixteen-letters!", Limits.defaults());

    assertThat(client.get("/health").status()).isEqualTo(200);
    client.get("/ready").isRefused(503, "warming up");
    server.warmUp();
    assertThat(client.get("/ready").status()).isEqualTo(200);
    client.get("/metrics").isRefused(401, "Bearer");
    assertThat(client.get("/metrics", "Authorization", "Bearer sixteen-letters!").status())
        .isEqualTo(200);
  }

  @Test
  void otherHostsAndBadHttpAreRefusedWithNoCorsHeader() throws IOException {
    startWithOneWorker();
    String end = "Origin: http://site.example\r\nConnection: close\r\n\r\n";

    assertThat(client.raw("GET / HTTP/1.1\r\nHost: site.example\r\n" + end))
        .startsWith("HTTP/1.1 403");
    assertThat(client.raw("OPTIONS /analyze HTTP/1.1\r\nHost: localhost\r\n" + end))
        .startsWith("HTTP/1.1 405")
        .doesNotContainIgnoringCase("Access-Control");
    assertThat(client.raw("GET /recognizers?language=%zz HTTP/1.1\r\nHost: localhost\r\n" + end))
        .startsWith("HTTP/1.1 4");
    assertThat(client.raw("GET / HTTP/1.1\r\n" + end))
        .startsWith("HTTP/1.1 400")
        .contains("{\"error\"");
  }

  @Test
  void portInUseIsExplained() {
    startWithOneWorker();
    InetSocketAddress taken =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), client.base().getPort());

    try (Server second = new Server(recognizer, REDACTOR, taken, null)) {
      assertThatThrownBy(second::start).hasMessageContainingAll("Cannot listen", "--port");
    }
  }
}
