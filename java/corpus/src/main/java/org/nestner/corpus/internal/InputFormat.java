package org.nestner.corpus.internal;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The formats that can be read. */
public enum InputFormat {
  TEXT,
  JSONL;

  private static final Pattern JSON_START = Pattern.compile("\\s*\\{\\s*(\"|\\}\\s*$)");

  /** The format that a file's name promises, if any. */
  static Optional<InputFormat> ofName(String name) {
    String bare = name.toLowerCase(Locale.ROOT).replaceFirst("\\.(gz|xz)$", "");
    if (bare.endsWith(".jsonl") || bare.endsWith(".ndjson")) {
      return Optional.of(JSONL);
    }
    return bare.endsWith(".txt") ? Optional.of(TEXT) : Optional.empty();
  }

  /** The format of a file that has this as its first line that is not blank. */
  static InputFormat ofFirstLine(String line) {
    return JSON_START.matcher(line).lookingAt() ? JSONL : TEXT;
  }
}
