package org.nestner.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.Recognizer;
import org.nestner.redact.Redactor;
import org.nestner.server.internal.api.HuggingFaceApi;
import org.nestner.server.internal.api.NestnerApi;
import org.nestner.server.internal.http.Dispatcher;
import org.nestner.server.internal.http.Guard;
import org.nestner.server.internal.http.Json;
import org.nestner.server.internal.http.Limits;
import org.nestner.server.internal.http.Metrics;
import org.nestner.server.internal.http.Reply;
import org.nestner.server.internal.http.Route;
import org.nestner.server.internal.presidio.Analyzer;
import org.nestner.server.internal.presidio.Anonymizer;

/** The HTTP server. It does not close the recognizer or the redactor that it is given. */
public final class Server implements AutoCloseable {
  private static final Duration LONGEST_SHUTDOWN = Duration.ofSeconds(30);
  private static final int ACCEPT_QUEUE = 1024;

  private final Recognizer recognizer;
  private final Redactor redactor;
  private final InetSocketAddress address;
  private final List<Route> routes = new ArrayList<>();
  private final org.eclipse.jetty.server.Server jetty = new org.eclipse.jetty.server.Server();
  private final ServerConnector connector;
  private volatile boolean isReady;

  /**
   * Prepares a server, and binds nothing yet.
   *
   * @throws IllegalArgumentException if the address needs a token, or the token is weak
   */
  public Server(
      Recognizer recognizer, Redactor redactor, InetSocketAddress address, @Nullable String token) {
    this(recognizer, redactor, address, token, Limits.defaults());
  }

  Server(
      Recognizer recognizer,
      Redactor redactor,
      InetSocketAddress address,
      @Nullable String token,
      Limits limits) {
    Guard guard = new Guard(address.getAddress(), token);
    this.recognizer = recognizer;
    this.redactor = redactor;
    this.address = address;

    Metrics metrics = new Metrics();
    routes.addAll(new NestnerApi(recognizer, redactor).routes());
    routes.addAll(new Analyzer(redactor).routes());
    routes.addAll(Anonymizer.routes());
    Collections.addAll(
        routes,
        Route.post("/", new HuggingFaceApi(recognizer)::classify),
        file("/", "page.html", "text/html; charset=utf-8"),
        file("/page.css", "page.css", "text/css; charset=utf-8"),
        file("/page.js", "page.js", "text/javascript; charset=utf-8"),
        file("/openapi.json", "openapi.json", Json.TYPE),
        Route.get("/metrics", unused -> metrics.scrape()),
        Route.probe("/health", () -> Reply.text("nestner is up")),
        Route.probe("/ready", this::readiness));

    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
    connector.setHost(address.getAddress().getHostAddress());
    connector.setPort(address.getPort());
    connector.setIdleTimeout(limits.patience().toMillis());
    connector.setAcceptQueueSize(ACCEPT_QUEUE);
    jetty.addConnector(connector);

    Dispatcher dispatcher = new Dispatcher(routes, guard, limits, metrics);
    jetty.setHandler(new GracefulHandler(dispatcher));
    jetty.setErrorHandler(dispatcher::handleError);
    jetty.setStopTimeout(LONGEST_SHUTDOWN.toMillis());
  }

  /** Starts to answer, and gives the base URL. */
  public URI start() {
    try {
      jetty.start();
      return new URI("http", null, connector.getHost(), connector.getLocalPort(), "/", null, null);
    } catch (Exception e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw new NestnerException(
          "Cannot listen on port %d of %s: %s. --port and --host choose another."
              .formatted(address.getPort(), connector.getHost(), cause.getMessage()),
          e);
    }
  }

  /** Warms the models up, after which {@code /ready} says so. */
  public void warmUp() {
    recognizer.warmUp();
    redactor.warmUp();
    // The patterns load their tables at the first match.
    redactor.redact("Ada Lovelace, ada@example.org, +44 20 7946 0958, 4111 1111 1111 1111");
    isReady = true;
  }

  /** Takes no new request, and finishes those that it has taken. */
  @Override
  public void close() {
    try {
      jetty.stop();
    } catch (Exception e) {
      throw new NestnerException(
          "Requests were still running after %d seconds, and were cut off."
              .formatted(LONGEST_SHUTDOWN.toSeconds()),
          e);
    }
  }

  List<Route> routes() {
    return routes;
  }

  private Reply readiness() {
    return isReady ? Reply.text("nestner is ready") : Reply.error(503, "The server is warming up.");
  }

  private static Route file(String path, String resource, String contentType) {
    try (InputStream in = requireNonNull(Server.class.getResourceAsStream(resource))) {
      return Route.constant(path, Reply.of(contentType, new String(in.readAllBytes(), UTF_8)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
