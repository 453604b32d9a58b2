package org.nestner.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.Locale;

/** The median of some measurements, with their quartiles. */
public record Spread(double median, double low, double high) {
  public static Spread of(double[] values) {
    return new Spread(quantile(values, 0.5), quantile(values, 0.25), quantile(values, 0.75));
  }

  public static double quantile(double[] values, double share) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    double place = share * (sorted.length - 1);
    int below = (int) place;
    return sorted[below] + (place - below) * (sorted[(int) Math.ceil(place)] - sorted[below]);
  }

  /** Writes the median under a key, and the quartiles beside it. */
  public void put(ObjectNode json, String key) {
    json.put(key, median).putArray(key + "_quartiles").add(low).add(high);
  }

  /** Formats the median by {@code format}, and then the quartiles in brackets. */
  public String format(String format) {
    return String.format(
        Locale.ROOT, format + " (" + format + " to " + format + ")", median, low, high);
  }
}
