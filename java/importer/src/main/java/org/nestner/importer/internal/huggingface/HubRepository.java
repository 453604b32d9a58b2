package org.nestner.importer.internal.huggingface;

import java.io.IOException;
import java.io.PrintStream;
import java.net.HttpURLConnection;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.ModelException;
import org.nestner.internal.FileErrors;

/**
 * One revision of a model on the hub. All files come from one commit, and are kept in the cache
 * that Hugging Face's own client uses, so neither downloads what the other has.
 */
public final class HubRepository implements ModelFiles {
  private static final int TOO_MANY_REQUESTS = 429;
  private static final int RANGE_NOT_SATISFIABLE = 416;
  private static final Pattern REVISION = Pattern.compile("\\w[\\w.+-]*(/\\w[\\w.+-]*)*");
  private static final Pattern ID = Pattern.compile("(\\w[\\w.-]{0,95}/)?\\w[\\w.-]{0,95}");
  private static final Pattern COMMIT = Pattern.compile("[0-9a-f]{40}");

  /** The hub will not give the model, so only a copy in the cache can. */
  private static final class Refusal extends IOException {
    private static final long serialVersionUID = 1;

    Refusal(String message) {
      super(message);
    }
  }

  private final String id;
  private final String revision;
  private final HubSettings settings;
  private final @Nullable PrintStream progress;
  private final Path cache;
  private @Nullable String commit;
  // Set once only the cache can be used.
  private @Nullable String whyOffline;

  HubRepository(String id, String revision, HubSettings settings, @Nullable PrintStream progress) {
    this.id = id;
    this.revision = revision;
    this.settings = settings;
    this.progress = progress;
    this.cache = settings.cache().resolve("models--" + id.replace("/", "--"));
    if (!REVISION.matcher(revision).matches()) {
      throw failure("\"" + revision + "\" is not the name of a branch, a tag or a commit");
    }
    commit = isCommit(revision) ? revision : null;
    if (settings.offline() != null) {
      goOffline(settings.offline() + " is set");
    }
  }

  /** A model at a branch, a tag or a commit, which is by default the main branch. */
  public static HubRepository of(
      String id, @Nullable String revision, @Nullable PrintStream progress) {
    return new HubRepository(
        id, revision == null ? "main" : revision, HubSettings.of(System.getenv()), progress);
  }

  /** Whether the text has the form {@code owner/name} or {@code name}. */
  public static boolean isId(String text) {
    return ID.matcher(text).matches() && !text.contains("..") && !text.contains("--");
  }

  static boolean isCommit(String text) {
    return COMMIT.matcher(text).matches();
  }

  @Override
  public Optional<Path> find(String name) {
    if (commit == null && whyOffline == null) {
      askForCommit(name);
    }
    if (commit == null) {
      return Optional.empty();
    }
    Path file = cache.resolve("snapshots").resolve(commit).resolve(name);
    Path absence = cache.resolve(".no_exist").resolve(commit).resolve(name);
    if (whyOffline == null && !Files.exists(file) && !Files.exists(absence)) {
      download(commit, name, file, absence);
    }
    return Optional.of(file).filter(Files::isRegularFile);
  }

  @Override
  public ModelException lacks(String what) {
    if (whyOffline != null) {
      return failure(whyOffline + ", and the cache " + cache + " has no " + what);
    }
    return failure(
        commit == null
            ? "there is no such folder, and the hub has no such model with " + what
            : "the hub's model has no " + what);
  }

  /** With a copy in the cache to fall back on, the hub is not worth waiting for. */
  private void askForCommit(String name) {
    try {
      Retries.run(
          cachedCommit() == null ? Retries.USUAL : 0,
          settings.firstPause(),
          progress,
          () -> readCommit(name));
    } catch (Refusal e) {
      if (cachedCommit() == null) {
        throw failure(reason(e));
      }
      goOffline("the hub refuses it");
      return;
    } catch (IOException e) {
      goOffline(settings.endpoint().getHost() + " cannot be used (" + reason(e) + ")");
      return;
    }
    rememberCommit();
  }

  private void readCommit(String name) throws IOException {
    try (HubResponse response = new HubResponse(settings, "HEAD", address(revision, name), 0)) {
      commit = response.commit().orElse(null);
      if (exists(response) && commit == null) {
        throw new IOException("it does not name the model's commit");
      }
      if (commit == null && cachedCommit() != null) {
        goOffline("the hub no longer has it");
      }
    }
  }

  private void rememberCommit() {
    try {
      if (commit != null && !commit.equals(cachedCommit())) {
        Download.save(commit, branchFile());
      }
    } catch (IOException e) {
      throw failure("cannot write to the cache " + cache + ": " + reason(e));
    }
  }

  private void download(String version, String name, Path file, Path absence) {
    Path partial = cache.resolve("blobs").resolve(version + "-" + name + ".incomplete");
    // A file lock keeps other processes out, but not other threads.
    synchronized (HubRepository.class) {
      try (Download download = new Download(partial, file)) {
        if (!Files.exists(file)) {
          Retries.run(
              Retries.USUAL,
              settings.firstPause(),
              progress,
              () -> fetch(address(version, name), download, absence));
        }
      } catch (Refusal e) {
        // A commit that the user names is not asked for first, so its refusal shows only here.
        if (!isCommit(revision) || !Files.exists(file.resolveSibling("config.json"))) {
          throw failure(reason(e));
        }
        goOffline("the hub refuses it");
      } catch (IOException e) {
        throw failure("downloading " + name + " into " + cache + " failed: " + reason(e));
      }
    }
  }

  private void fetch(String address, Download download, Path absence) throws IOException {
    try (HubResponse head = new HubResponse(settings, "HEAD", address, 0)) {
      if (!isThere(head, absence) || download.reuse(head)) {
        return;
      }
    }
    try (HubResponse response = new HubResponse(settings, "GET", address, download.arrived())) {
      if (response.status() == RANGE_NOT_SATISFIABLE) {
        download.discard();
        throw new Retries.PassingFault(
            "the hub's file is shorter than the part that arrived earlier", Duration.ZERO);
      }
      if (isThere(response, absence)) {
        download.finish(response, progress);
      }
    }
  }

  private boolean isThere(HubResponse response, Path absence) throws IOException {
    // Any other 404 may be a proxy's, and must not hide the file for good.
    if (response.errorCode().equals("EntryNotFound")) {
      Download.save("", absence);
    }
    return exists(response);
  }

  private boolean exists(HubResponse response) throws IOException {
    int status = response.status();
    if (response.errorCode().equals("GatedRepo")) {
      throw new Refusal(
          "it is gated. Accept its terms at "
              + settings.endpoint().resolve(id)
              + ", and then "
              + (settings.token() == null
                  ? "set HF_TOKEN to a token of that account"
                  : "use a token of that account"));
    }
    if (response.errorCode().equals("RevisionNotFound")) {
      throw failure("the hub's model has no revision " + revision);
    }
    if (status == TOO_MANY_REQUESTS || status >= HttpURLConnection.HTTP_INTERNAL_ERROR) {
      throw new Retries.PassingFault("HTTP status " + status, response.retryAfter());
    }
    return switch (status) {
      case HttpURLConnection.HTTP_OK, HttpURLConnection.HTTP_PARTIAL -> true;
      case HttpURLConnection.HTTP_NOT_FOUND -> false;
      case HttpURLConnection.HTTP_UNAUTHORIZED, HttpURLConnection.HTTP_FORBIDDEN ->
          throw new Refusal(
              "there is no such folder, and the hub has no such model or does not let us read it."
                  + " For a private model, set HF_TOKEN");
      default -> throw new IOException("HTTP status " + status);
    };
  }

  private void goOffline(String why) {
    whyOffline = why;
    commit = cachedCommit();
  }

  private @Nullable String cachedCommit() {
    if (isCommit(revision)) {
      return revision;
    }
    try {
      String text = Files.readString(branchFile()).strip();
      return isCommit(text) ? text : null;
    } catch (IOException e) {
      return null;
    }
  }

  private Path branchFile() {
    return cache.resolve("refs").resolve(revision);
  }

  private String address(String version, String name) {
    return id + "/resolve/" + version.replace("/", "%2F") + "/" + name.replace(" ", "%20");
  }

  private ModelException failure(String problem) {
    return new ModelException("Cannot read " + id + ": " + problem + ".");
  }

  private static String reason(IOException failure) {
    return failure instanceof UnknownHostException ? "unknown host" : FileErrors.reason(failure);
  }
}
