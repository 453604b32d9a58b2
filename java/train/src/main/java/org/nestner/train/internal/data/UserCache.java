package org.nestner.train.internal.data;

import java.nio.file.Path;

/** Where downloads and slow results are kept from one training to the next. */
public final class UserCache {
  private UserCache() {}

  public static Path folder(String name) {
    String base = System.getenv("XDG_CACHE_HOME");
    Path root =
        base == null || base.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".cache")
            : Path.of(base);
    return root.resolve("nestner").resolve(name);
  }
}
