package org.nestner.bench.english;

import java.util.List;
import org.nestner.Precision;
import org.nestner.Recognizer;

/** A name finder on one thread. */
interface Finder {
  /** A mention, in UTF-16 offsets. */
  record Found(int start, int end, String label) {}

  List<List<Found>> find(List<String> texts);

  static Finder nestner(String model) {
    Recognizer recognizer =
        Recognizer.builder().model(model).precision(Precision.INT8).threads(1).build();
    return texts ->
        recognizer.recognizeAll(texts).stream()
            .map(all -> all.stream().map(m -> new Found(m.start(), m.end(), m.label())).toList())
            .toList();
  }
}
