package org.nestner.cuda.internal;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nestner.BackendUnavailableException;

/** What the backend needs of this build and this machine, found without loading native code. */
final class Installation {
  static final String KERNELS_VARIABLE = "NESTNER_CUDA_KERNELS";

  private static final String DRIVER = "libcuda.so.1";
  private static final Path LINKER_CACHE = Path.of("/etc/ld.so.cache");
  private static final String SYSTEM_FOLDERS = "/usr/lib64:/usr/lib:/usr/lib/x86_64-linux-gnu";

  private final URL kernels;

  private Installation(URL kernels) {
    this.kernels = kernels;
  }

  /** Throws {@link BackendUnavailableException} if something is missing. */
  static Installation find(Map<String, String> environment) {
    if (!System.getProperty("os.name").equals("Linux")
        || !System.getProperty("os.arch").equals("amd64")) {
      throw new BackendUnavailableException("it runs only on x86-64 Linux");
    }
    URL kernels = findKernels(environment.get(KERNELS_VARIABLE));
    if (Installation.class.getResource("linux-x86_64/libjninestnercuda.so") == null) {
      throw new BackendUnavailableException("CUDA was left out of this build, which had no g++");
    }
    if (!hasDriver(environment.getOrDefault("LD_LIBRARY_PATH", ""))) {
      throw new BackendUnavailableException("no NVIDIA driver (" + DRIVER + ") is installed");
    }
    return new Installation(kernels);
  }

  byte[] readKernels() {
    try (InputStream in = kernels.openStream()) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new BackendUnavailableException("its kernels cannot be read: " + e.getMessage(), e);
    }
  }

  private static URL findKernels(@Nullable String file) {
    if (file != null) {
      try {
        return new File(file).toURI().toURL();
      } catch (MalformedURLException e) {
        throw new AssertionError("Every file has a URL", e);
      }
    }
    URL packed = Installation.class.getResource("kernels.fatbin");
    if (packed == null) {
      throw new BackendUnavailableException(
          "CUDA was left out of this build, which had no nvcc on its path");
    }
    return packed;
  }

  /** Looks where the dynamic linker would. */
  private static boolean hasDriver(String libraryPath) {
    if (Arrays.stream((libraryPath + ":" + SYSTEM_FOLDERS).split(":"))
        .anyMatch(folder -> !folder.isEmpty() && new File(folder, DRIVER).exists())) {
      return true;
    }
    try {
      return Files.readString(LINKER_CACHE, StandardCharsets.ISO_8859_1).contains("/" + DRIVER);
    } catch (IOException noCache) {
      return false;
    }
  }
}
