package org.nestner.bench.server;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.nestner.bench.Child;

/** Offers ten times the requests that the server can take, each with an address of its own. */
final class Overload {
  private static final int FACTOR = 10;

  /** More than the workers and the queue hold, so that some are always free to send. */
  private static final int CLIENTS = 512;

  /** Long, since the clients share the cores and could not send ten times as many short ones. */
  private static final int TEXTS_A_REQUEST = 40;

  private final Service service;
  private final List<String> texts;
  private final AtomicInteger tickets = new AtomicInteger();
  private final AtomicInteger served = new AtomicInteger();
  private final AtomicInteger refused = new AtomicInteger();
  private final AtomicInteger wrong = new AtomicInteger();

  Overload(Service service, List<String> texts) {
    this.service = service;
    this.texts = texts;
  }

  /** Prints what happened, and tells whether each reply was its own or a 429. */
  boolean run(double turnSeconds, double seconds) throws IOException, InterruptedException {
    List<byte[]> sample = IntStream.range(0, 100).mapToObj(this::request).toList();
    Load.rate(service.url(), sample, turnSeconds);
    double capacity = Load.rate(service.url(), sample, turnSeconds);

    long began = System.nanoTime();
    CompletableFuture<Void> clients =
        Load.start(
            service.url(), CLIENTS, client -> offer(client, began, FACTOR * capacity, seconds));
    List<Long> resident = new ArrayList<>();
    for (int quarter = 1; quarter <= 4; quarter++) {
      sleepUntil(began, seconds * quarter / 4);
      resident.add(Child.residentMebibytes(service.process().pid()));
    }
    clients.join();
    double offered = (served.get() + refused.get() + wrong.get()) / seconds;
    System.out.printf(
        Locale.ROOT,
        "%nOverload: %.0f requests a second for %.0f s, %.1f times the %.0f that it can take%n"
            + "  served %d (%.0f a second), refused with 429 %d, wrong or failed %d%n"
            + "  resident MiB after each quarter: %s%n  requests a second afterwards: %.0f%n",
        offered,
        seconds,
        offered / capacity,
        capacity,
        served.get(),
        served.get() / Load.secondsSince(began),
        refused.get(),
        wrong.get(),
        resident,
        Load.rate(service.url(), sample, turnSeconds));
    return wrong.get() == 0;
  }

  private void offer(Connection connection, long began, double rate, double seconds)
      throws IOException, InterruptedException {
    for (int ticket;
        (ticket = tickets.getAndIncrement()) < rate * seconds
            && Load.secondsSince(began) < seconds; ) {
      sleepUntil(began, ticket / rate);
      Connection.Answer answer = connection.send(request(ticket));
      boolean isOwn = answer.status() == 200 && answer.body().contains('"' + address(ticket) + '"');
      (answer.status() == 429 ? refused : isOwn ? served : wrong).incrementAndGet();
    }
  }

  /** The address comes back in the reply's mapping. */
  private byte[] request(int ticket) {
    int first = ticket % (texts.size() - TEXTS_A_REQUEST);
    String text = String.join("\n\n", texts.subList(first, first + TEXTS_A_REQUEST));
    return Connection.post(
        "/v1/redact",
        Map.of("text", "Write to " + address(ticket) + " today.\n\n" + text, "mapping", Map.of()));
  }

  private static String address(int ticket) {
    return "desk" + ticket + "@example.org";
  }

  private static void sleepUntil(long began, double seconds) throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep((long) ((seconds - Load.secondsSince(began)) * 1e9));
  }
}
