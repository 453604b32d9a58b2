package org.nestner.cuda.internal;

import java.util.List;
import org.nestner.Mention;

/**
 * How far two backends' results for the same sentences are apart.
 *
 * @param differing the sentences whose mentions or their nesting differ
 * @param largestGap between the scores of a mention, over the other sentences
 */
public record Agreement(int sentences, int mentions, int nested, int differing, double largestGap) {
  public static Agreement of(List<List<Mention>> found, List<List<Mention>> expected) {
    int differing = 0;
    double largestGap = 0;
    for (int i = 0; i < expected.size(); i++) {
      if (!outline(found.get(i)).equals(outline(expected.get(i)))) {
        differing++;
        continue;
      }
      for (int j = 0; j < expected.get(i).size(); j++) {
        largestGap =
            Math.max(
                largestGap, Math.abs(found.get(i).get(j).score() - expected.get(i).get(j).score()));
      }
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
