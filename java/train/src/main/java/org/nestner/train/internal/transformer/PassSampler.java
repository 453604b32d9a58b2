package org.nestner.train.internal.transformer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.nestner.internal.nesting.Direction;
import org.nestner.internal.nesting.Span;
import org.nestner.train.Order;
import org.nestner.train.internal.data.Example;
import org.nestner.train.internal.data.Layering;

/** Decides what a pass is shown, and what it should then find. */
record PassSampler(Order order, boolean flat, double revisitShare, double wholePassShare) {

  /**
   * Every prediction starts with nothing shown, so every sample teaches that. A later pass is shown
   * a random subset; where nothing nests it mostly teaches stopping, so only a share get one.
   */
  Sample sample(Example example, SplittableRandom random) {
    Set<Span> nothing = new TreeSet<>();
    if (flat || example.mentions().isEmpty()) {
      return new Sample(example, List.of(nothing));
    }
    List<List<Span>> layers = Layering.of(example.mentions(), direction(random));
    if (layers.size() == 1 && random.nextDouble() >= revisitShare) {
      return new Sample(example, List.of(nothing));
    }
    Set<Span> found = new TreeSet<>();
    if (random.nextDouble() < wholePassShare) {
      layers.subList(0, 1 + random.nextInt(layers.size())).forEach(found::addAll);
    } else {
      List<Span> mentions = new ArrayList<>(example.mentions());
      Collections.shuffle(mentions, new Random(random.nextLong()));
      found.addAll(mentions.subList(0, 1 + random.nextInt(mentions.size())));
    }
    return new Sample(example, List.of(nothing, found));
  }

  /**
   * Mentions that are not shown and do not overlap. Only the greedy order asks for a prediction.
   */
  List<Span> target(Example example, Set<Span> shown, Supplier<List<Span>> prediction) {
    List<Span> rest = example.mentions().stream().filter(span -> !shown.contains(span)).toList();
    return switch (order) {
      case SHORT_TO_LARGE -> Layering.of(rest, Direction.INSIDE_OUT).get(0);
      case LARGE_TO_SHORT -> Layering.of(rest, Direction.OUTSIDE_IN).get(0);
      case GREEDY -> ClosestLayer.of(rest, prediction.get());
    };
  }

  private Direction direction(SplittableRandom random) {
    boolean shortFirst =
        order == Order.GREEDY ? random.nextBoolean() : order == Order.SHORT_TO_LARGE;
    return shortFirst ? Direction.INSIDE_OUT : Direction.OUTSIDE_IN;
  }
}
