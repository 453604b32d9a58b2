package org.nestner.corpus;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.nestner.corpus.internal.Accents;
import org.nestner.corpus.internal.Alignment;
import org.nestner.corpus.internal.InputException;
import org.nestner.internal.text.Spaces;

/** One document's gold mentions and one system's, as sets in the same offsets. */
record Comparison(Document document, Set<Annotation> gold, Set<Annotation> predicted) {
  private static Optional<Comparison> of(Document gold, List<Annotation> predicted) {
    return Optional.of(
        new Comparison(
            gold, new LinkedHashSet<>(gold.annotations()), new LinkedHashSet<>(predicted)));
  }

  static Comparison of(Document gold, Document predicted) {
    return between(gold, predicted)
        .orElseThrow(
            () ->
                new InputException(
                    predicted.origin(),
                    "its text or tokens differ from those of " + gold.origin()));
  }

  /**
   * Compares two documents, if they say the same. Accents and line ends may be saved differently,
   * and tokens say the same as any text that they spell.
   */
  static Optional<Comparison> between(Document gold, Document predicted) {
    if (gold.tokens().isPresent() && predicted.tokens().isPresent()) {
      return composed(gold).equals(composed(predicted))
          ? of(gold, predicted.annotations())
          : Optional.empty();
    }
    Document goldText = gold.asText();
    List<Annotation> annotations = predicted.asText().annotations();
    String from = predicted.text();
    String to = goldText.text();
    if (from.equals(to)) {
      return of(goldText, annotations);
    }
    boolean areTexts = gold.tokens().isEmpty() && predicted.tokens().isEmpty();
    return Alignment.between(from, to, areTexts ? c -> c == '\r' : Spaces::isSpace)
        .flatMap(
            alignment ->
                of(goldText, annotations.stream().map(each -> carried(each, alignment)).toList()));
  }

  Score strict() {
    return Score.of(predicted, gold);
  }

  private static Annotation carried(Annotation annotation, Alignment alignment) {
    int start = alignment.start(annotation.start());
    return annotation.at(start, Math.max(start, alignment.end(annotation.end())));
  }

  private static List<String> composed(Document sentence) {
    return sentence.tokens().orElseThrow().stream().map(Accents::composed).toList();
  }

  /**
   * The depth of every gold mention among the gold ones, and of every wrong prediction among the
   * predictions. So each mention has a single depth, and the counts by depth add up.
   */
  Map<Annotation, Integer> depths() {
    Map<Annotation, Integer> depths = among(predicted);
    depths.putAll(among(gold));
    return depths;
  }

  /** A mention's depth is one more than the longest chain of mentions strictly around it. */
  private static Map<Annotation, Integer> among(Set<Annotation> mentions) {
    Map<Annotation, Integer> depths = new HashMap<>();
    Map<Annotation, Integer> open = new HashMap<>();
    for (Annotation mention : mentions.stream().sorted(Annotation.OUTER_FIRST).toList()) {
      open.keySet().removeIf(outer -> outer.end() < mention.start());
      int depth = 1;
      for (Map.Entry<Annotation, Integer> outer : open.entrySet()) {
        if (outer.getKey().strictlyCovers(mention)) {
          depth = Math.max(depth, outer.getValue() + 1);
        }
      }
      depths.put(mention, depth);
      open.put(mention, depth);
    }
    return depths;
  }
}
