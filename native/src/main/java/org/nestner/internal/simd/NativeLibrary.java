package org.nestner.internal.simd;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.bytedeco.javacpp.Loader;
import org.nestner.BackendUnavailableException;

/** Loads the kernels once, and remembers why if it could not. */
final class NativeLibrary {
  private static final Optional<String> PROBLEM = load();

  private NativeLibrary() {}

  static void require() {
    if (PROBLEM.isPresent()) {
      throw new BackendUnavailableException(PROBLEM.get());
    }
  }

  private static Optional<String> load() {
    // JavaCPP's file lock fails on an interrupted thread, and that failure would be remembered.
    boolean interrupted = Thread.interrupted();
    try {
      String platform = Loader.Detector.getPlatform();
      String path =
          Native.class.getPackageName().replace('.', '/') + "/" + platform + "/build-hash";
      // Through the loader, since on the module path the library is in another module.
      try (InputStream hash = Native.class.getClassLoader().getResourceAsStream(path)) {
        if (hash == null) {
          return Optional.of(
              "this build has no native library for "
                  + platform
                  + "; building nestner on this machine with g++ makes one");
        }
        long expected = Long.parseLong(new String(hash.readAllBytes(), UTF_8).strip());
        Loader.load(Native.class);
        // JavaCPP's cache keeps an old library when a new jar has the same name, size and time.
        return Native.buildHash() == expected
            ? Optional.empty()
            : Optional.of(
                "a stale native library is cached; remove it from " + Loader.getCacheDir());
      }
    } catch (IOException | LinkageError | RuntimeException e) {
      Throwable cause = e.getCause() != null ? e.getCause() : e;
      return Optional.of("its native library cannot be loaded: " + cause.getMessage());
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
