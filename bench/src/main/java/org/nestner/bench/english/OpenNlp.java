package org.nestner.bench.english;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import opennlp.tools.namefind.NameFinderME;
import opennlp.tools.namefind.TokenNameFinderModel;
import opennlp.tools.tokenize.SimpleTokenizer;
import opennlp.tools.util.Span;

/** OpenNLP at its quickest: one model for all kinds of name, and its rule-based tokenizer. */
final class OpenNlp {
  private OpenNlp() {}

  static Finder open(Path model) throws IOException {
    NameFinderME finder = new NameFinderME(new TokenNameFinderModel(model));
    return texts ->
        texts.stream()
            .map(
                text -> {
                  Span[] tokens = SimpleTokenizer.INSTANCE.tokenizePos(text);
                  Span[] names = finder.find(Span.spansToStrings(tokens, text));
                  finder.clearAdaptiveData();
                  return Stream.of(names).map(name -> found(name, tokens)).toList();
                })
            .toList();
  }

  private static Finder.Found found(Span name, Span[] tokens) {
    return new Finder.Found(
        tokens[name.getStart()].getStart(), tokens[name.getEnd() - 1].getEnd(), name.getType());
  }
}
