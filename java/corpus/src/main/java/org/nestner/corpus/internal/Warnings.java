package org.nestner.corpus.internal;

import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.nestner.io.internal.Printable;

/** Counts what was changed or left out, so that each kind is reported once. */
public final class Warnings {
  private record Tally(String first, long count) {}

  private final Map<String, Tally> tallies = new LinkedHashMap<>();
  private boolean isUnread;

  /** Counts one case. {@code kind} is a plural noun phrase, and only its first place is kept. */
  public void add(String kind, String place) {
    isUnread = true;
    tallies.merge(kind, new Tally(place, 1), (old, one) -> new Tally(old.first, old.count + 1));
  }

  /** One line for each kind, in the order in which they first came up. */
  public List<String> lines() {
    isUnread = false;
    List<String> lines = new ArrayList<>();
    tallies.forEach(
        (kind, tally) -> {
          String place = (tally.count > 1 ? "first: " : "") + tally.first;
          lines.add(Printable.of("%s: %s (%s).".formatted(kind, tally.count, place)));
        });
    return lines;
  }

  /** Logs them, unless the caller has seen them all. */
  public void logUnread() {
    if (isUnread) {
      lines().forEach(line -> System.getLogger("org.nestner.corpus").log(Level.WARNING, line));
    }
  }
}
