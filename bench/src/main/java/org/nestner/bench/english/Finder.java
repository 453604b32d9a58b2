package org.nestner.bench.english;

import java.util.List;
import org.nestner.Options;
import org.nestner.Precision;
import org.nestner.Recognizer;

/** A name finder on one thread. */
interface Finder {
  /** A mention, in UTF-16 offsets. */
  record Found(int start, int end, String label) {}

  List<List<Found>> find(List<String> texts);

  static Finder nestner(String model, List<String> labels) {
    Options options = labels.isEmpty() ? Options.defaults() : Options.defaults().labels(labels);
    Recognizer recognizer =
        Recognizer.builder().model(model).precision(Precision.INT8).threads(1).build();
    return texts ->
        recognizer.recognizeAll(texts, options).stream()
            .map(all -> all.stream().map(m -> new Found(m.start(), m.end(), m.label())).toList())
            .toList();
  }
}
