package org.nestner.bench.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.nestner.Precision;
import org.nestner.bench.Rig;
import org.nestner.bench.Sentences;
import org.nestner.internal.json.Json;

/** What {@code genia} is measured against itself for: its slowest calls, and its second thread. */
final class Steadiness {
  private Steadiness() {}

  static ObjectNode measure(Precision precision, Race.Length length) {
    List<String> typical = ofTypicalLength(Sentences.BIOMEDICAL.all());
    Subject subject = Subject.GENIA;
    ObjectNode facts = Json.object();
    try (Side one = Side.nestner(subject, precision, 1);
        Side two = Side.nestner(subject, precision, 2)) {
      Workload batches = Workload.inBatches(subject, subject.wordsATurn);
      Race scaling = new Race(List.of(one, two), batches, length, false);
      scaling.cold(two).leadOver(scaling.cold(one)).put(facts, "two_thread_gain");
      facts.put("p99_over_p50_one_length", tail(two, typical, length));
      facts.put("p99_over_p50_one_sentence", tail(two, typical.subList(0, 1), length));
    }
    return facts;
  }

  /** The texts of one length: the typical one, or else the nearest that there is. */
  private static List<String> ofTypicalLength(List<String> texts) {
    Map<Integer, List<String>> byLength =
        texts.stream().collect(Collectors.groupingBy(text -> Sentences.tokens(text).size()));
    return Collections.min(
            byLength.entrySet(),
            Comparator.comparingInt(group -> Math.abs(group.getKey() - Rig.SENTENCE)))
        .getValue();
  }

  private static double tail(Side side, List<String> texts, Race.Length length) {
    Workload calls = Workload.oneAtATime(texts, 4 * side.subject.sentencesATurn);
    Race.Laps laps = new Race(List.of(side), calls, length, false).cold(side);
    return laps.quantile(0.99) / laps.quantile(0.5);
  }
}
