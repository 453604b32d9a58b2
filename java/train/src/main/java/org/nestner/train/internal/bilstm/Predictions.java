package org.nestner.train.internal.bilstm;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.nestner.corpus.Score;
import org.nestner.internal.nesting.History;
import org.nestner.internal.network.WordBatch;
import org.nestner.train.internal.data.Batches;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.torch.Torch;

/** Runs a network in training over sentences, and scores what it finds. */
final class Predictions {
  private static final int BATCH = 48;

  private Predictions() {}

  /** One result a sentence, in order, from a function that gives those of a batch. */
  static <T> List<T> of(List<Example> examples, Function<WordBatch, List<T>> predict) {
    SortedMap<Integer, T> results = new TreeMap<>();
    List<Integer> numbers = IntStream.range(0, examples.size()).boxed().toList();
    for (List<Integer> batch :
        Batches.sorted(numbers, i -> examples.get(i).words().size(), BATCH)) {
      WordBatch words = WordBatch.of(batch.stream().map(i -> examples.get(i).words()).toList());
      List<T> found = Torch.withoutGradients(() -> predict.apply(words));
      for (int i = 0; i < batch.size(); i++) {
        results.put(batch.get(i), found.get(i));
      }
    }
    return List.copyOf(results.values());
  }

  static Score score(List<History> found, List<Example> gold) {
    Score score = Score.ZERO;
    for (int i = 0; i < found.size(); i++) {
      score = score.plus(Score.of(found.get(i).found().keySet(), gold.get(i).mentions()));
    }
    return score;
  }
}
