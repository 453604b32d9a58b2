package org.nestner.cuda.internal.kit;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.nestner.Backend;
import org.nestner.Mention;
import org.nestner.Precision;
import org.nestner.Recognizer;

/**
 * How far the cuda backend's results are from the pure-Java backend's.
 *
 * @param mentions found by the pure-Java backend
 * @param nested those of them that have a parent
 * @param differing the sentences with other mentions, or with a score beyond the tolerance
 * @param largestGap between two scores, in the sentences with the same mentions
 */
public record Agreement(int sentences, int mentions, int nested, int differing, double largestGap) {
  /** The most by which a score in fp16 may differ. */
  public static final double FP16_TOLERANCE = 0.01;

  /** Makes the same call on both backends. */
  public static Agreement measure(
      Path model,
      Precision precision,
      double tolerance,
      Function<Recognizer, List<List<Mention>>> call) {
    try (Recognizer cuda =
            Recognizer.builder(model).backend(Backend.CUDA).precision(precision).build();
        Recognizer ejml = Recognizer.builder(model).backend(Backend.EJML).build()) {
      return between(call.apply(cuda), call.apply(ejml), tolerance);
    }
  }

  private static Agreement between(
      List<List<Mention>> found, List<List<Mention>> expected, double tolerance) {
    int differing = 0;
    double largestGap = 0;
    for (int i = 0; i < expected.size(); i++) {
      boolean same = outline(found.get(i)).equals(outline(expected.get(i)));
      for (int j = 0; same && j < expected.get(i).size(); j++) {
        double gap = Math.abs(found.get(i).get(j).score() - expected.get(i).get(j).score());
        largestGap = Math.max(largestGap, gap);
        same = gap <= tolerance;
      }
      differing += same ? 0 : 1;
    }
    List<Mention> all = expected.stream().flatMap(List::stream).toList();
    int nested = (int) all.stream().filter(mention -> mention.parent().isPresent()).count();
    return new Agreement(expected.size(), all.size(), nested, differing, largestGap);
  }

  /** Parents follow from the spans and their order. */
  private static List<String> outline(List<Mention> mentions) {
    return mentions.stream().map(m -> m.start() + " " + m.end() + " " + m.label()).toList();
  }
}
