package org.nestner.server.internal.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Takes a request to its route. A worker sees only whole bodies, and never waits for a client. */
public final class Dispatcher extends Handler.Abstract.NonBlocking {
  private static final HttpFields ALWAYS =
      HttpFields.build()
          .put(HttpHeader.CACHE_CONTROL, "no-store")
          .put("X-Content-Type-Options", "nosniff")
          .asImmutable();
  private static final String CONTENT_POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:;"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";

  private final Map<String, List<Route>> routes;
  private final Guard guard;
  private final Limits limits;
  private final Metrics metrics;
  private final ThreadPoolExecutor workers;
  private final ByteBudget bodies;
  private final ByteBudget replies;

  public Dispatcher(List<Route> routes, Guard guard, Limits limits, Metrics metrics) {
    this.routes = routes.stream().collect(Collectors.groupingBy(Route::path));
    this.guard = guard;
    this.limits = limits;
    this.metrics = metrics;
    workers =
        new ThreadPoolExecutor(
            limits.workers(),
            limits.workers(),
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(limits.queue()),
            task -> new Thread(task, "nestner-request"));
    bodies = new ByteBudget(limits.heldBytes());
    replies = new ByteBudget(Math.max(limits.heldBytes(), Limits.REPLY_BYTES));
    metrics.gauge("nestner.running", "Requests that have a worker", workers::getActiveCount);
    metrics.gauge("nestner.queued", "Requests that wait for one", workers.getQueue()::size);
    metrics.gauge(
        "nestner.held.bytes",
        "Large bodies and replies in memory",
        () -> bodies.held() + replies.held());
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    new Exchange(request, response, callback).begin();
    return true;
  }

  /** Gives Jetty's own refusals, as of bad HTTP or during a shutdown, the usual shape. */
  public boolean handleError(Request request, Response response, Callback callback) {
    int status = response.getStatus();
    new Exchange(request, response, callback)
        .send(Reply.error(status, HttpStatus.getMessage(status) + "."), callback);
    return true;
  }

  @Override
  protected void doStop() throws Exception {
    workers.shutdownNow();
    super.doStop();
  }

  private final class Exchange {
    private final Request request;
    private final Response response;
    private final Callback callback;
    private final ByteBudget.Share bodyShare = bodies.new Share();
    private final ByteBudget.Share replyShare = replies.new Share();
    private @Nullable Route route;

    Exchange(Request request, Response response, Callback callback) {
      this.request = request;
      this.response = response;
      this.callback = callback;
    }

    void begin() {
      String method = request.getMethod().equals("HEAD") ? "GET" : request.getMethod();
      List<Route> here = routes.getOrDefault(request.getHttpURI().getPath(), List.of());
      Route found = here.stream().filter(r -> r.method().equals(method)).findAny().orElse(null);
      route = found;
      try {
        guard.check(
            method, request.getHttpURI(), request.getHeaders(), found != null && found.isProbe());
        if (found == null) {
          throw noRoute(here);
        }
      } catch (Refusal refusal) {
        refuse(refusal);
        return;
      }
      if (method.equals("GET")) {
        answer(found, this::query);
      } else {
        new BodyReader(
                request, bodyShare, limits.patience(), body -> enqueue(found, body), this::refuse)
            .run();
      }
    }

    private Refusal noRoute(List<Route> here) {
      if (here.isEmpty()) {
        return new Refusal(404, "There is no such path. /openapi.json lists them.");
      }
      String methods = here.stream().map(Route::method).collect(Collectors.joining(", "));
      response.getHeaders().put(HttpHeader.ALLOW, methods);
      return new Refusal(405, "This path takes " + methods + ".");
    }

    private Members query() {
      ObjectNode query = Json.object();
      Request.extractQueryParameters(request)
          .forEach(field -> query.put(field.getName(), field.getValue()));
      return new Members(query, "");
    }

    private void enqueue(Route route, byte[] body) {
      // From here on, silence is the server's and not the client's.
      request.addIdleTimeoutListener(unused -> false);
      try {
        workers.execute(() -> answer(route, () -> Json.read(body)));
      } catch (RejectedExecutionException full) {
        throw Refusal.busy();
      }
    }

    private void answer(Route route, Supplier<Members> input) {
      Reply reply;
      try {
        reply = route.answer().apply(input.get());
        replyShare.growTo(reply.body.length);
      } catch (Refusal refusal) {
        reply = refusal.reply();
      } catch (IllegalArgumentException e) {
        reply = Reply.error(422, String.valueOf(e.getMessage()));
      } catch (RuntimeException | Error e) {
        log(route, e);
        reply = Reply.error(500, "Internal server error");
      }
      send(reply, callback);
    }

    private void refuse(Refusal refusal) {
      Reply reply = refusal.reply();
      if (reply.status == 408 || reply.status == 413) {
        response.getHeaders().put(HttpHeader.CONNECTION, "close");
      }
      // Most clients read nothing until they have sent all, and would see only a broken pipe.
      Runnable discardRest = () -> Content.Source.consumeAll(request, callback);
      send(reply, reply.status == 408 ? callback : Callback.from(discardRest, callback::failed));
    }

    void send(Reply reply, Callback whenSent) {
      bodyShare.release();
      metrics.record(route, reply.status, System.nanoTime() - request.getHeadersNanoTime());
      response.setStatus(reply.status);
      HttpFields.Mutable headers = response.getHeaders();
      headers.add(ALWAYS).put(HttpHeader.CONTENT_TYPE, reply.contentType);
      if (reply.contentType.startsWith("text/html")) {
        headers.put("Content-Security-Policy", CONTENT_POLICY);
      } else if (reply.status == 401) {
        headers.put(HttpHeader.WWW_AUTHENTICATE, "Basic realm=\"nestner\"");
      } else if (reply.status == 429) {
        headers.put(HttpHeader.RETRY_AFTER, "1");
      }
      response.write(
          true, ByteBuffer.wrap(reply.body), Callback.from(replyShare::release, whenSent));
    }
  }

  /** An exception's message may quote the text, so only its class and its place are logged. */
  private static void log(Route route, Throwable failure) {
    StringBuilder line =
        new StringBuilder(route.path() + " failed: " + failure.getClass().getName());
    Stream.of(failure.getStackTrace()).limit(12).forEach(at -> line.append("\n\tat ").append(at));
    System.getLogger("org.nestner").log(System.Logger.Level.ERROR, line.toString());
  }
}
