package org.nestner.io.internal;

import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The user's folders, where a shell or Python finds them. Java's own ignore {@code HOME}. */
public final class UserFolders {
  private static final String HOME = File.separatorChar == '/' ? "HOME" : "USERPROFILE";
  private static final Pattern SHORTHAND = Pattern.compile("^~(?=[/\\\\]|$)|\\$(\\w+|\\{\\w+})");

  private UserFolders() {}

  /** Where programs keep what they can make again. */
  public static Path cache(Map<String, String> environment) {
    String stated = environment.getOrDefault("XDG_CACHE_HOME", "");
    return expand(stated.isBlank() ? "~/.cache" : stated, environment);
  }

  /** A path with its leading {@code ~}, and those of its variables that are set, filled in. */
  public static Path expand(String path, Map<String, String> environment) {
    String stated = environment.getOrDefault(HOME, "");
    String home = stated.isBlank() ? System.getProperty("user.home") : stated;
    return Path.of(
        SHORTHAND
            .matcher(path)
            .replaceAll(
                match ->
                    Matcher.quoteReplacement(
                        match.group(1) == null
                            ? home
                            : environment.getOrDefault(
                                match.group(1).replaceAll("[{}]", ""), match.group()))));
  }
}
