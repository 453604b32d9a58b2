package org.nestner.importer.internal.huggingface;

import java.io.IOException;
import java.io.PrintStream;
import java.net.HttpURLConnection;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.ModelException;
import org.nestner.internal.FileErrors;

/**
 * The main branch of a model on the hub. All files come from one commit, and are kept in the cache
 * that Hugging Face's own client uses, so neither downloads what the other has.
 */
public final class HubRepository implements ModelFiles {
  private static final String BRANCH = "main";
  private static final Pattern ID = Pattern.compile("(\\w[\\w.-]{0,95}/)?\\w[\\w.-]{0,95}");
  private static final Pattern COMMIT = Pattern.compile("[0-9a-f]{40}");

  private final String id;
  private final HubSettings settings;
  private final @Nullable PrintStream progress;
  private final Path cache;
  private @Nullable String commit;
  // Set once only the cache can be used.
  private @Nullable String whyOffline;

  HubRepository(String id, HubSettings settings, @Nullable PrintStream progress) {
    this.id = id;
    this.settings = settings;
    this.progress = progress;
    this.cache = settings.cache().resolve("models--" + id.replace("/", "--"));
    if (settings.offline()) {
      goOffline("HF_HUB_OFFLINE is set");
    }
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

  private void askForCommit(String name) {
    try (HubResponse response = new HubResponse(settings, "HEAD", address(BRANCH, name))) {
      commit = response.commit().orElse(null);
      if (exists(response) && commit == null) {
        throw new IOException("it does not name the model's commit");
      }
    } catch (IOException e) {
      goOffline(settings.endpoint().getHost() + " cannot be used (" + reason(e) + ")");
      return;
    }
    rememberCommit();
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

  private void download(String revision, String name, Path file, Path absence) {
    try (HubResponse response = new HubResponse(settings, "GET", address(revision, name))) {
      if (exists(response)) {
        Download.save(response, file, progress);
      } else {
        Download.save("", absence);
      }
    } catch (IOException e) {
      throw failure("downloading " + name + " into " + cache + " failed: " + reason(e));
    }
  }

  private boolean exists(HubResponse response) throws IOException {
    return switch (response.status()) {
      case HttpURLConnection.HTTP_OK -> true;
      case HttpURLConnection.HTTP_NOT_FOUND -> false;
      case HttpURLConnection.HTTP_UNAUTHORIZED, HttpURLConnection.HTTP_FORBIDDEN ->
          throw failure(
              "there is no such folder, and the hub has no such model or does not let us read it."
                  + " For a private or gated model, set HF_TOKEN");
      default -> throw new IOException("HTTP status " + response.status());
    };
  }

  private void goOffline(String why) {
    whyOffline = why;
    commit = cachedCommit();
  }

  private @Nullable String cachedCommit() {
    try {
      String text = Files.readString(branchFile()).strip();
      return isCommit(text) ? text : null;
    } catch (IOException e) {
      return null;
    }
  }

  private Path branchFile() {
    return cache.resolve("refs").resolve(BRANCH);
  }

  private String address(String revision, String name) {
    return id + "/resolve/" + revision + "/" + name.replace(" ", "%20");
  }

  private ModelException failure(String problem) {
    return new ModelException("Cannot read " + id + ": " + problem + ".");
  }

  private static String reason(IOException failure) {
    return failure instanceof UnknownHostException ? "unknown host" : FileErrors.reason(failure);
  }
}
