package org.nestner.train.internal.data;

import java.nio.file.Path;
import org.nestner.io.internal.UserFolders;

/** Where downloads and slow results are kept from one training to the next. */
public final class UserCache {
  private UserCache() {}

  public static Path folder(String name) {
    return UserFolders.cache(System.getenv()).resolve("nestner").resolve(name);
  }
}
