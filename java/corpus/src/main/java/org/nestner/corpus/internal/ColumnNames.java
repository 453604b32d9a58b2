package org.nestner.corpus.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives each column of a table a name of its own. */
public final class ColumnNames {
  private ColumnNames() {}

  /** A name that is taken is followed by _, then by _2, _3 and so on. Empty ones stay. */
  public static List<String> distinct(List<String> names) {
    Map<String, Integer> repeats = new HashMap<>();
    List<String> distinct = new ArrayList<>();
    for (String name : names) {
      String own = name;
      while (!own.isEmpty() && repeats.putIfAbsent(own, 0) != null) {
        int repeat = repeats.merge(name, 1, Integer::sum);
        own = name + "_" + (repeat == 1 ? "" : repeat);
      }
      distinct.add(own);
    }
    return distinct;
  }
}
