package org.nestner.importer.internal.huggingface;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The hub's answer about one file, with redirects followed. */
final class HubResponse implements AutoCloseable {
  private static final int MOST_REDIRECTS = 8;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final int SHA_256_DIGITS = 64;
  private static final Pattern HASH = Pattern.compile("(?:W/)?\"?([0-9a-f]{40}|[0-9a-f]{64})\"?");
  private static final Pattern USED_UP =
      Pattern.compile("\\br\\s*=\\s*0\\s*;\\s*t\\s*=\\s*(\\d{1,9})");

  private final HttpURLConnection last;
  private final int status;
  private final @Nullable String commit;
  private final @Nullable String tag;

  /** Asks for the bytes from {@code from} on. */
  HubResponse(HubSettings settings, String method, String path, long from) throws IOException {
    URI address = settings.endpoint().resolve(path);
    HttpURLConnection connection = request(settings, method, address, from);
    String statedCommit = null;
    String statedTag = null;
    for (int redirects = 0; ; redirects++) {
      int code = connection.getResponseCode();
      // A storage server's tags are not checksums of the file.
      if (isHub(settings, address)) {
        statedCommit = firstOf(statedCommit, connection.getHeaderField("X-Repo-Commit"));
        statedTag = firstOf(statedTag, connection.getHeaderField("X-Linked-Etag"));
        statedTag = firstOf(statedTag, code / 100 == 2 ? connection.getHeaderField("ETag") : null);
      }
      if (!REDIRECTS.contains(code)) {
        status = code;
        break;
      }
      if (method.equals("HEAD") && statedCommit != null && statedTag != null) {
        // Nothing more is wanted, and a storage server's signed address may be for GET alone.
        status = HttpURLConnection.HTTP_OK;
        break;
      }
      address = target(address, connection.getHeaderField("Location"), redirects);
      connection.disconnect();
      connection = request(settings, method, address, from);
    }
    last = connection;
    commit = statedCommit;
    tag = statedTag;
  }

  int status() {
    return status;
  }

  /** The revision that answered. It names a folder, so anything but a hash is ignored. */
  Optional<String> commit() {
    return Optional.ofNullable(commit).filter(HubRepository::isCommit);
  }

  /** The hash that names the file's content in the cache: git's, or a large file's SHA-256. */
  Optional<String> blob() {
    return Optional.ofNullable(tag)
        .map(HASH::matcher)
        .filter(Matcher::matches)
        .map(m -> m.group(1));
  }

  Optional<String> sha256() {
    return blob().filter(hash -> hash.length() == SHA_256_DIGITS);
  }

  /** The size in bytes, or -1 if it is not stated. */
  long length() {
    return last.getContentLengthLong();
  }

  /** The hub's name for what went wrong, such as {@code GatedRepo}, or "". */
  String errorCode() {
    return Objects.requireNonNullElse(last.getHeaderField("X-Error-Code"), "");
  }

  /** How long the server asks us to stay away. */
  Duration retryAfter() {
    Matcher limit = USED_UP.matcher(Objects.toString(last.getHeaderField("RateLimit"), ""));
    // The limit's seconds are rounded down.
    int untilReset = limit.find() ? Integer.parseInt(limit.group(1)) + 1 : 0;
    return Duration.ofSeconds(Math.max(untilReset, last.getHeaderFieldInt("Retry-After", 0)));
  }

  InputStream body() throws IOException {
    return last.getInputStream();
  }

  @Override
  public void close() {
    last.disconnect();
  }

  private static HttpURLConnection request(
      HubSettings settings, String method, URI address, long from) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection();
    connection.setRequestMethod(method);
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout(settings.timeoutMillis());
    connection.setReadTimeout(settings.timeoutMillis());
    connection.setRequestProperty("User-Agent", "nestner");
    connection.setRequestProperty("Accept", "*/*");
    connection.setRequestProperty("Accept-Encoding", "identity");
    if (from > 0) {
      connection.setRequestProperty("Range", "bytes=" + from + "-");
    }
    if (settings.token() != null && isHub(settings, address)) {
      connection.setRequestProperty("Authorization", "Bearer " + settings.token());
    }
    return connection;
  }

  private static URI target(URI from, @Nullable String location, int redirects) throws IOException {
    if (location == null || redirects == MOST_REDIRECTS) {
      throw new IOException("its redirects lead nowhere");
    }
    URI target;
    try {
      target = from.resolve(location);
    } catch (IllegalArgumentException e) {
      throw new IOException("it redirects to a malformed address", e);
    }
    if (!"https".equals(target.getScheme()) && !from.getScheme().equals(target.getScheme())) {
      throw new IOException("it redirects to an address that is not https");
    }
    return target;
  }

  private static boolean isHub(HubSettings settings, URI address) {
    return settings.endpoint().getScheme().equals(address.getScheme())
        && settings.endpoint().getRawAuthority().equals(address.getRawAuthority());
  }

  private static @Nullable String firstOf(@Nullable String first, @Nullable String second) {
    return first != null ? first : second;
  }
}
