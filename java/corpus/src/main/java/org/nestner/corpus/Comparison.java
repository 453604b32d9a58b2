package org.nestner.corpus;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.nestner.corpus.internal.Accents;
import org.nestner.corpus.internal.Alignment;
import org.nestner.corpus.internal.Content;
import org.nestner.corpus.internal.InputException;
import org.nestner.corpus.internal.StoredAnnotation;
import org.nestner.corpus.internal.StoredDocument;
import org.nestner.internal.text.Spaces;

/** One document's gold mentions and one system's, as sets in the same offsets. */
record Comparison(
    StoredDocument document, Set<StoredAnnotation> gold, Set<StoredAnnotation> predicted) {
  /** Compares with predictions that were made for this very document. */
  static Comparison of(StoredDocument gold, Collection<StoredAnnotation> predicted) {
    Set<StoredAnnotation> composed = new LinkedHashSet<>();
    predicted.forEach(
        each -> composed.add(StoredAnnotation.read(each.start(), each.end(), each.label())));
    return new Comparison(gold, new LinkedHashSet<>(gold.annotations()), composed);
  }

  static Comparison of(Document gold, Document predicted) {
    return between(gold.stored(), predicted.stored())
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
  static Optional<Comparison> between(StoredDocument gold, StoredDocument predicted) {
    if (gold.content().equals(predicted.content())) {
      return Optional.of(of(gold, predicted.annotations()));
    }
    if (gold.content() instanceof Content.Tokens wanted
        && predicted.content() instanceof Content.Tokens found) {
      return composed(wanted).equals(composed(found))
          ? Optional.of(of(gold, predicted.annotations()))
          : Optional.empty();
    }
    StoredDocument goldText = gold.asText();
    List<StoredAnnotation> annotations = predicted.asText().annotations();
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

  Score strict() {
    return Score.of(predicted, gold);
  }

  private static List<String> composed(Content.Tokens sentence) {
    return sentence.tokens().stream().map(Accents::composed).toList();
  }
}
