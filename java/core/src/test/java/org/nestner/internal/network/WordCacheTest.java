package org.nestner.internal.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workers;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.ejml.EjmlProvider;

class WordCacheTest {
  private final Device device = new EjmlProvider().open(new Workers(1));
  private final WordCache cache = new WordCache(device, 1);

  @Test
  void computesOnlyWordsThatItHasNotSeen() {
    assertThat(computedFor(List.of("1", "2"))).containsExactly("1", "2");
    assertThat(computedFor(List.of("3", "2", "4", "1"))).containsExactly("3", "4");
    assertThat(computedFor(List.of("4", "1"))).isEmpty();
    cache.clear();
    assertThat(computedFor(List.of("1"))).containsExactly("1");
  }

  @Test
  void forgetsTheOldestWords() {
    for (int first = 0; first < 1500; first += 100) {
      computedFor(numbers(IntStream.range(first, first + 100)));
    }
    assertThat(computedFor(List.of("0", "1499"))).containsExactly("0");
  }

  @Test
  void keepsNeitherLongWordsNorMoreThanItHasRoomFor() {
    for (List<String> words : List.of(List.of("0".repeat(40)), numbers(IntStream.range(0, 2000)))) {
      computedFor(words);
      assertThat(computedFor(words)).isEqualTo(words);
    }
  }

  @Test
  void givesEveryThreadTheRightRowsWhileOthersReplaceThem() {
    try (Workers workers = new Workers(8)) {
      workers.runTasks(
          8,
          seed -> {
            SplittableRandom random = new SplittableRandom(seed);
            for (int batch = 0; batch < 300; batch++) {
              computedFor(numbers(random.ints(1 + random.nextInt(200), 0, 1500).distinct()));
            }
          });
    }
  }

  private static List<String> numbers(IntStream values) {
    return values.mapToObj(Integer::toString).toList();
  }

  /** A word's row is its value as a number, which this checks. */
  private List<String> computedFor(List<String> words) {
    List<String> computed = new ArrayList<>();
    try (Workspace workspace = device.newWorkspace()) {
      WordRows rows =
          cache.rowsOf(
              workspace,
              words,
              missing -> {
                computed.addAll(missing);
                return workspace.upload(values(missing));
              });
      Tensor all = workspace.gather(rows.lookups(IntStream.range(0, words.size()).toArray()));
      assertThat(workspace.download(all).values()).isEqualTo(values(words).values());
    }
    return computed;
  }

  private static Matrix values(List<String> words) {
    Matrix column = Matrix.zeros(words.size(), 1);
    for (int i = 0; i < words.size(); i++) {
      column.values()[i] = Float.parseFloat(words.get(i));
    }
    return column;
  }
}
