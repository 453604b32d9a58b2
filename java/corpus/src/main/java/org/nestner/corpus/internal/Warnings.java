package org.nestner.corpus.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.nestner.io.internal.Printable;

/** Counts what was changed or left out, so that each kind is reported once. */
public final class Warnings {
  private static final class Tally {
    final String first;
    long count;

    Tally(String first) {
      this.first = first;
    }
  }

  private final Map<String, Tally> tallies = new LinkedHashMap<>();

  /**
   * Counts one case.
   *
   * @param kind a plural noun phrase that says what was done
   * @param place where it happened; only the first is reported
   */
  public void add(String kind, String place) {
    tallies.computeIfAbsent(kind, unused -> new Tally(place)).count++;
  }

  /** One line for each kind, in the order in which they first came up. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    tallies.forEach(
        (kind, tally) ->
            lines.add(
                Printable.of(
                    kind
                        + ": "
                        + tally.count
                        + " ("
                        + (tally.count > 1 ? "first: " : "")
                        + tally.first
                        + ").")));
    return lines;
  }
}
