package org.nestner.importer.internal.huggingface;

import java.net.URI;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;

/**
 * What the environment variables of Hugging Face's own client say.
 *
 * @param timeoutMillis how long a connection may stay silent
 */
record HubSettings(
    URI endpoint, Path cache, boolean offline, @Nullable String token, int timeoutMillis) {
  private static final Set<String> YES = Set.of("1", "on", "true", "yes");

  static HubSettings of(Map<String, String> environment) {
    Function<String, Optional<String>> variable =
        name -> Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
    Path userCache =
        variable.apply("XDG_CACHE_HOME").map(HubSettings::path).orElse(path("~/.cache"));
    Path home =
        variable.apply("HF_HOME").map(HubSettings::path).orElse(userCache.resolve("huggingface"));
    int seconds =
        variable
            .apply("HF_HUB_DOWNLOAD_TIMEOUT")
            .filter(value -> value.matches("[1-9]\\d{0,5}"))
            .map(Integer::parseInt)
            .orElse(30);
    return new HubSettings(
        endpoint(variable.apply("HF_ENDPOINT").orElse("https://huggingface.co")),
        variable.apply("HF_HUB_CACHE").map(HubSettings::path).orElse(home.resolve("hub")),
        YES.contains(variable.apply("HF_HUB_OFFLINE").orElse("").toLowerCase(Locale.ROOT)),
        variable.apply("HF_TOKEN").map(String::strip).orElse(null),
        1000 * seconds);
  }

  /** Leaves the token out. */
  @Override
  public String toString() {
    return endpoint + ", cached in " + cache;
  }

  private static Path path(String value) {
    return value.startsWith("~/")
        ? Path.of(System.getProperty("user.home"), value.substring(2))
        : Path.of(value);
  }

  private static URI endpoint(String value) {
    if (!value.matches("https?://[\\w.-]+(:\\d{1,5})?(/[\\w./-]*)?")) {
      throw new NestnerException("HF_ENDPOINT must be an http or https address, but is " + value);
    }
    return URI.create(value.endsWith("/") ? value : value + "/");
  }
}
