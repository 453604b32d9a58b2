package org.nestner.internal.network.embed;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.nestner.internal.network.WordBatch;

/** The letter case in which all of a network's embedders see a sentence. */
public interface Casing {
  Casing AS_WRITTEN = sentence -> sentence;

  /** The first one that changes anything. */
  static Casing firstOf(Stream<Casing> casings) {
    return casings.filter(each -> !each.equals(AS_WRITTEN)).findFirst().orElse(AS_WRITTEN);
  }

  List<String> respell(List<String> sentence);

  default WordBatch respell(WordBatch batch) {
    if (equals(AS_WRITTEN)) {
      return batch;
    }
    List<String> words = new ArrayList<>(batch.words().size());
    for (int i = 0; i < batch.sentences().count(); i++) {
      words.addAll(
          respell(batch.words().subList(batch.sentences().start(i), batch.sentences().end(i))));
    }
    return new WordBatch(words, batch.sentences());
  }
}
