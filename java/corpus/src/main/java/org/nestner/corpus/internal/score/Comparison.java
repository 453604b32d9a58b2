package org.nestner.corpus.internal.score;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.nestner.corpus.internal.Accents;
import org.nestner.corpus.internal.Alignment;
import org.nestner.corpus.internal.Annotation;
import org.nestner.corpus.internal.Content;
import org.nestner.corpus.internal.Document;
import org.nestner.corpus.internal.Score;
import org.nestner.internal.text.Spaces;

/** One document's gold mentions and one system's, as sets in the same offsets. */
public record Comparison(Document document, Set<Annotation> gold, Set<Annotation> predicted) {
  /** Compares with predictions that were made for this very document. */
  public static Comparison of(Document gold, Collection<Annotation> predicted) {
    Set<Annotation> composed = new LinkedHashSet<>();
    predicted.forEach(
        each -> composed.add(Annotation.read(each.start(), each.end(), each.label())));
    return new Comparison(gold, new LinkedHashSet<>(gold.annotations()), composed);
  }

  /**
   * Compares two documents, if they say the same. Accents and line ends may be saved differently,
   * and tokens say the same as any text that they spell.
   */
  public static Optional<Comparison> between(Document gold, Document predicted) {
    if (gold.content() instanceof Content.Tokens wanted
        && predicted.content() instanceof Content.Tokens found) {
      return composed(wanted).equals(composed(found))
          ? Optional.of(of(gold, predicted.annotations()))
          : Optional.empty();
    }
    Document goldText = gold.asText();
    List<Annotation> annotations = predicted.asText().annotations();
    String from = predicted.content().joined();
    String to = goldText.content().joined();
    if (from.equals(to)) {
      return Optional.of(of(goldText, annotations));
    }
    boolean areTexts =
        gold.content() instanceof Content.Text && predicted.content() instanceof Content.Text;
    return Alignment.between(from, to, areTexts ? c -> c == '\r' : Spaces::isSpace)
        .map(alignment -> of(goldText, annotations.stream().map(alignment::carry).toList()));
  }

  public Score strict() {
    return Score.of(predicted, gold);
  }

  private static List<String> composed(Content.Tokens sentence) {
    return sentence.tokens().stream().map(Accents::composed).toList();
  }
}
