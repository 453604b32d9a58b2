package org.nestner.bench.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.nestner.bench.Sentences;

/** The calls that every side makes in each round of a race. */
interface Workload {
  List<List<String>> calls(int round);

  /** One sentence a call, in a seeded order that repeats none before all have been read. */
  static Workload oneAtATime(List<String> corpus, int count) {
    List<String> shuffled = new ArrayList<>(corpus);
    Collections.shuffle(shuffled, new Random(1));
    return round ->
        IntStream.range(round * count, (round + 1) * count)
            .mapToObj(i -> List.of(shuffled.get(i % shuffled.size())))
            .toList();
  }

  /**
   * One call with sentences of similar length, as in the sorted batches of a long run, where a peer
   * pads little. Rounds are spread evenly over the lengths, starting at the median.
   */
  static Workload inBatches(Subject subject, int words) {
    List<String> corpus = Sentences.BIOMEDICAL.all();
    ToIntFunction<String> steps = subject.steps();
    Map<String, Integer> lengths = new HashMap<>();
    corpus.forEach(text -> lengths.put(text, steps.applyAsInt(text)));
    List<String> sorted = corpus.stream().sorted(Comparator.comparing(lengths::get)).toList();
    double goldenRatio = (Math.sqrt(5) - 1) / 2;
    return round -> {
      int next = (int) (sorted.size() * 0.85 * ((0.5 + round * goldenRatio) % 1));
      List<String> texts = new ArrayList<>();
      for (int taken = 0; taken < words; ) {
        for (int i = 0; i < 4; i++) {
          String text = sorted.get(next++ % sorted.size());
          texts.add(text);
          taken += Sentences.tokens(text).size();
        }
      }
      return List.of(texts);
    };
  }
}
