package org.nestner.integrations;

import static org.assertj.core.api.Assertions.assertThat;

import opennlp.tools.namefind.NameSample;
import opennlp.tools.namefind.TokenNameFinderEvaluator;
import opennlp.tools.tokenize.SimpleTokenizer;
import opennlp.tools.util.Span;
import org.junit.jupiter.api.Test;
import org.nestner.Recognizer;
import org.nestner.integrations.opennlp.NameFinder;

class OpenNlpTest {
  @Test
  void openNlpScoresTheOutermostNames() {
    String[] tokens = SimpleTokenizer.INSTANCE.tokenize("The Bank of England hired Ada Lovelace.");
    try (Recognizer recognizer = Recognizer.builder().threads(1).build()) {
      NameFinder finder = new NameFinder(recognizer);
      Span[] found = finder.find(tokens);
      TokenNameFinderEvaluator evaluator = new TokenNameFinderEvaluator(finder);
      evaluator.evaluateSample(new NameSample(tokens, found, true));

      assertThat(found).extracting(Span::getType).containsExactly("ORG", "PERSON");
      assertThat(Span.spansToStrings(found, tokens)[1]).isEqualTo("Ada Lovelace");
      assertThat(evaluator.getFMeasure().getFMeasure()).isEqualTo(1);
      assertThat(finder.findNested(tokens)).contains(new Span(3, 4, "GPE"));
      assertThat(finder.find(new String[0])).isEmpty();
    }
  }
}
