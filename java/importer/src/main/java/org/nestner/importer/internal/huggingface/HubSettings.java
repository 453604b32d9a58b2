package org.nestner.importer.internal.huggingface;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.io.internal.UserFolders;

/**
 * What the environment variables of Hugging Face's own client say.
 *
 * @param offline the variable that forbids requests, if one does
 * @param firstPause before the first retry; each later one is twice as long
 * @param timeoutMillis how long a connection may stay silent
 */
record HubSettings(
    URI endpoint,
    Path cache,
    @Nullable String offline,
    @Nullable String token,
    int timeoutMillis,
    Duration firstPause) {
  private static final Set<String> YES = Set.of("1", "on", "true", "yes");

  static HubSettings of(Map<String, String> environment) {
    Function<String, Optional<String>> variable =
        name -> Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
    Predicate<String> isOn =
        name -> YES.contains(variable.apply(name).orElse("").toLowerCase(Locale.ROOT));
    Function<String, Path> path = value -> UserFolders.expand(value, environment);
    Path home =
        variable
            .apply("HF_HOME")
            .map(path)
            .orElse(UserFolders.cache(environment).resolve("huggingface"));
    Path tokenFile = variable.apply("HF_TOKEN_PATH").map(path).orElse(home.resolve("token"));
    int seconds =
        variable
            .apply("HF_HUB_DOWNLOAD_TIMEOUT")
            .filter(value -> value.matches("[1-9]\\d{0,5}"))
            .map(Integer::parseInt)
            .orElse(30);
    return new HubSettings(
        endpoint(variable.apply("HF_ENDPOINT").orElse("https://huggingface.co")),
        variable
            .apply("HF_HUB_CACHE")
            .or(() -> variable.apply("HUGGINGFACE_HUB_CACHE"))
            .map(path)
            .orElse(home.resolve("hub")),
        Stream.of("HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE")
            .filter(name -> variable.apply(name).isPresent())
            .limit(1)
            .filter(isOn)
            .findFirst()
            .orElse(null),
        isOn.test("HF_HUB_DISABLE_IMPLICIT_TOKEN") ? null : token(variable, tokenFile),
        1000 * seconds,
        Duration.ofSeconds(1));
  }

  HubSettings withFirstPause(Duration pause) {
    return new HubSettings(endpoint, cache, offline, token, timeoutMillis, pause);
  }

  /** Leaves the token out. */
  @Override
  public String toString() {
    return endpoint + ", cached in " + cache;
  }

  private static @Nullable String token(Function<String, Optional<String>> variable, Path file) {
    String token =
        variable
            .apply("HF_TOKEN")
            .or(() -> variable.apply("HUGGING_FACE_HUB_TOKEN"))
            .orElseGet(
                () -> Files.isRegularFile(file) ? String.join("", SmallFiles.lines(file)) : "")
            .strip();
    if (!token.matches("\\p{Graph}*")) {
      throw new NestnerException(
          "The hub token in HF_TOKEN or " + file + " has characters that no token has.");
    }
    return token.isEmpty() ? null : token;
  }

  private static URI endpoint(String value) {
    if (!value.matches("https?://[\\w.-]+(:\\d{1,5})?(/[\\w./-]*)?")) {
      throw new NestnerException("HF_ENDPOINT must be an http or https address, but is " + value);
    }
    return URI.create(value.endsWith("/") ? value : value + "/");
  }
}
