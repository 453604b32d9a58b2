package org.nestner.train.internal.data;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.nestner.NestnerException;
import org.nestner.internal.nesting.Span;

/** Sets a dev set aside. Whole documents go, since a name recurs within its own. */
final class HoldOut {
  private static final double SHARE = 0.1;
  private static final int MOST_SENTENCES = 2000;

  /** A document that would take the dev set past so many times its size stays for training. */
  private static final double LARGEST_EXCESS = 2.5;

  private HoldOut() {}

  static TrainingData split(
      String name, List<String> labels, List<List<Example>> documents, Consumer<String> log) {
    List<Example> all = TrainingData.joined(documents);
    int wanted = (int) Math.min(MOST_SENTENCES, Math.ceil(SHARE * all.size()));
    List<List<Example>> units = documents;
    BitSet held = choose(units, wanted);
    if (held.isEmpty()) {
      units = all.stream().map(List::of).toList();
      held = choose(units, wanted);
    }
    if (held.isEmpty()) {
      throw new NestnerException(
          name
              + ": too few of its sentences have mentions to hold any out. Add more, or give"
              + " --dev.");
    }
    List<Example> train = new ArrayList<>();
    List<Example> dev = new ArrayList<>();
    for (int i = 0; i < units.size(); i++) {
      (held.get(i) ? dev : train).addAll(units.get(i));
    }
    log.accept(
        units.size() == documents.size()
            ? "There is no dev set, so %s of the %s documents are held out as one: %s sentences."
                .formatted(held.cardinality(), units.size(), dev.size())
            : "There is no dev set, and too few documents to spare one, so %s sentences are held out."
                .formatted(dev.size()));
    return new TrainingData(labels, train, dev);
  }

  /** Empty if that would leave the dev set without mentions. */
  private static BitSet choose(List<List<Example>> units, int wanted) {
    Map<Integer, Integer> holders = new HashMap<>();
    units.forEach(unit -> labelsOf(unit).forEach(label -> holders.merge(label, 1, Integer::sum)));
    List<Integer> order = new ArrayList<>(IntStream.range(0, units.size()).boxed().toList());
    // The same for every training seed, so that their dev scores can be compared.
    Collections.shuffle(order, new Random(1));
    BitSet held = new BitSet();
    int sentences = 0;
    boolean hasMentions = false;
    for (int index : order) {
      Set<Integer> own = labelsOf(units.get(index));
      boolean isUseful = sentences < wanted || (!hasMentions && !own.isEmpty());
      boolean isLastOfALabel = own.stream().anyMatch(label -> holders.getOrDefault(label, 0) == 1);
      if (isUseful
          && !isLastOfALabel
          && sentences + units.get(index).size() <= LARGEST_EXCESS * wanted) {
        held.set(index);
        sentences += units.get(index).size();
        hasMentions |= !own.isEmpty();
        own.forEach(label -> holders.merge(label, -1, Integer::sum));
      }
    }
    return hasMentions ? held : new BitSet();
  }

  private static Set<Integer> labelsOf(List<Example> unit) {
    return unit.stream()
        .flatMap(example -> example.mentions().stream())
        .map(Span::label)
        .collect(Collectors.toSet());
  }
}
