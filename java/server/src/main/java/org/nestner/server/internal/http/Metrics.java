package org.nestner.server.internal.http;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What Prometheus scrapes. No label comes from a request. */
public final class Metrics {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Meter.MeterProvider<Timer> requests =
      Timer.builder("nestner.requests")
          .description("From a request's headers to its reply")
          .serviceLevelObjectives(
              IntStream.of(1, 3, 10, 30, 100, 300, 1000, 3000, 10_000)
                  .mapToObj(Duration::ofMillis)
                  .toArray(Duration[]::new))
          .withRegistry(registry);

  public Metrics() {
    new JvmMemoryMetrics().bindTo(registry);
  }

  public Reply scrape() {
    return Reply.of("text/plain; version=0.0.4; charset=utf-8", registry.scrape());
  }

  void gauge(String name, String description, Supplier<Number> value) {
    Gauge.builder(name, value).description(description).register(registry);
  }

  void record(@Nullable Route route, int status, long nanos) {
    String name = route == null ? "unknown" : route.method() + " " + route.path();
    requests
        .withTags("route", name, "status", Integer.toString(status))
        .record(Duration.ofNanos(nanos));
  }
}
