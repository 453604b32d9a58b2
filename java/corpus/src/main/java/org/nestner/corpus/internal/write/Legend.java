package org.nestner.corpus.internal.write;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.nestner.io.internal.Printable;

/** Gives each label a number and a hue, in the order that they come up, and counts its mentions. */
final class Legend {
  /** Hues that are easy to tell apart, neighbours most of all. */
  private static final int[] HUES = {255, 55, 150, 330, 95, 200, 20, 295};

  private static final int GOLDEN_ANGLE = 137;

  private final Map<String, Integer> numbers = new HashMap<>();
  private final SortedMap<String, Long> counts = new TreeMap<>();

  void count(String label) {
    counts.merge(label, 1L, Long::sum);
  }

  int number(String label) {
    return numbers.computeIfAbsent(label, unused -> numbers.size());
  }

  long mentions() {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  String styles() {
    return IntStream.range(0, numbers.size())
        .mapToObj(
            i -> ".l" + i + "{--hue:" + (i < HUES.length ? HUES[i] : i * GOLDEN_ANGLE % 360) + "}")
        .collect(Collectors.joining("", "<style>", "</style>\n"));
  }

  String buttons() {
    String button =
        "<button class=\"l%s\" aria-pressed=\"false\"><bdi>%s</bdi> <small>%s</small></button>";
    return counts.keySet().stream()
        .map(
            label ->
                button.formatted(number(label), Html.of(Printable.line(label)), counts.get(label)))
        .collect(Collectors.joining("\n"));
  }
}
