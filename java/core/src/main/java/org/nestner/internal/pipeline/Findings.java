package org.nestner.internal.pipeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import org.nestner.Mention;
import org.nestner.Source;
import org.nestner.internal.text.Input;

/** What each source and model has found in one input, before entities and parents are settled. */
public final class Findings {
  private static final Comparator<Mention> OUTER_FIRST =
      (a, b) ->
          a.start() != b.start()
              ? Integer.compare(a.start(), b.start())
              : Integer.compare(b.end(), a.end());

  private record Part(List<Mention> mentions, OptionalDouble propagation) {}

  private final Input input;
  private final List<Part> parts = new ArrayList<>(2);

  public Findings(Input input) {
    this.input = input;
  }

  public Input input() {
    return input;
  }

  public void ask(Source source) {
    List<Mention> mentions = new ArrayList<>();
    int length = input.original().length();
    for (Source.Match match : source.find(input)) {
      if (match.start() < 0 || match.start() >= match.end() || match.end() > length) {
        throw new IllegalStateException(
            "The source %s gave the span [%s, %s) in a text of %s characters."
                .formatted(source.name(), match.start(), match.end(), length));
      }
      int start = input.startFromOriginal(match.start());
      int end = input.endFromOriginal(match.end());
      mentions.add(
          new Mention(
              start,
              end,
              match.label(),
              input.excerpt(start, end),
              match.score(),
              0,
              source.name(),
              match.rule(),
              0,
              List.of(),
              Optional.empty()));
    }
    add(mentions, OptionalDouble.empty());
  }

  /**
   * Takes a model's mentions, in order.
   *
   * @param propagation the score from which one of its names is also found where it recurs
   */
  public void add(List<Mention> mentions, OptionalDouble propagation) {
    parts.add(new Part(mentions, propagation));
  }

  public void propagateNames() {
    for (Part part : List.copyOf(parts)) {
      if (part.propagation().isPresent() && input.isText()) {
        float minScore = (float) part.propagation().getAsDouble();
        add(Propagation.find(input.original(), part.mentions(), minScore), OptionalDouble.empty());
      }
    }
  }

  /**
   * The wanted mentions, by start and then longest first. Equal spans keep the order in which they
   * were added, and of two with the same label too, the first stays.
   */
  public List<Mention> merged(Predicate<Mention> wanted) {
    List<Mention> all = new ArrayList<>();
    parts.forEach(part -> all.addAll(part.mentions()));
    all.sort(OUTER_FIRST);
    List<Mention> merged = new ArrayList<>(all.size());
    for (Mention mention : all) {
      if (wanted.test(mention) && !repeats(mention, merged)) {
        merged.add(mention);
      }
    }
    return merged;
  }

  private static boolean repeats(Mention mention, List<Mention> earlier) {
    for (int i = earlier.size() - 1;
        i >= 0 && OUTER_FIRST.compare(earlier.get(i), mention) == 0;
        i--) {
      if (earlier.get(i).label().equals(mention.label())) {
        return true;
      }
    }
    return false;
  }
}
