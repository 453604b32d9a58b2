package org.nestner.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nestner.Mention;
import org.nestner.Recognizer;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.Document;
import org.nestner.internal.text.Typography;
import org.nestner.testing.NeedsSimd;
import org.nestner.testing.TestFiles;
import org.nestner.testing.Typeset;

/** Holds that real sentences give the same mentions however they are typeset. */
@ExtendWith(NeedsSimd.class)
class TypesetAgreementTest {
  /** {@code -Dnestner.sentences=1000} gives the figures of the manual. */
  private static final int SENTENCES = Integer.getInteger("nestner.sentences", 150);

  private static final int PARAGRAPH = 5;

  private record Case(String name, double target, UnaryOperator<Typeset> typesetting) {}

  private static final List<Case> CASES =
      List.of(
          new Case("hyphens", 99.5, Typeset::hyphens),
          new Case("ligatures", 99.5, Typeset::ligatures),
          new Case("accents", 99.5, Typeset::accents),
          new Case("quotes", 99.5, Typeset::quotes),
          new Case("full width", 99.5, Typeset::fullWidth),
          new Case("colours", 99.5, Typeset::colours),
          new Case("soft hyphens", 98, text -> text.hyphenated(60, "\u00AD").softHyphens()),
          new Case("30 columns", 97, text -> text.wrapped(30, "\n")),
          new Case("72 columns", 97, text -> text.wrapped(72, "\r\n")),
          new Case("120 columns", 97, text -> text.wrapped(120, "\n")),
          new Case("broken words", 96, text -> text.hyphenated(40, "-")));

  @ParameterizedTest
  @CsvSource({
    "genia,genia/dev.jsonl.xz",
    "germeval,germeval2014/NER-de-dev.tsv.xz",
    "english,english/gum/dev.jsonl.gz"
  })
  void mentionsAreThoseOfThePlainText(String model, String corpus) {
    List<String> sentences =
        CorpusReader.readAll(TestFiles.external("data/" + corpus)).stream()
            .limit(SENTENCES)
            .map(TypesetAgreementTest::asTyped)
            .toList();
    List<String> paragraphs =
        IntStream.range(0, sentences.size() / PARAGRAPH)
            .mapToObj(i -> String.join(" ", sentences.subList(i * PARAGRAPH, (i + 1) * PARAGRAPH)))
            .toList();
    List<String> missed = new ArrayList<>();
    try (Recognizer ner = Recognizer.builder(model).build()) {
      for (List<String> texts : List.of(sentences, paragraphs)) {
        Set<String> plain = mentions(ner, texts, UnaryOperator.identity());
        for (Case each : CASES) {
          Set<String> found = mentions(ner, texts, each.typesetting());
          double f1 =
              200.0
                  * found.stream().filter(plain::contains).count()
                  / (found.size() + plain.size());
          String row = "%s, %d texts, %s: %.2f".formatted(model, texts.size(), each.name(), f1);
          System.out.println(row);
          if (!(f1 >= each.target())) {
            missed.add(row);
          }
        }
      }
    }
    assertThat(missed).isEmpty();
  }

  /** Takes out the spaces that tokenising put around punctuation. */
  private static String asTyped(Document sentence) {
    return Typography.plain(sentence.text())
        .replaceAll(" (?=[.,;:!?)%]|'s |n't )|(?<=\\() ", "")
        .replaceAll("(?<=\\w) ([-/]) (?=\\w)", "$1");
  }

  private static Set<String> mentions(
      Recognizer ner, List<String> texts, UnaryOperator<Typeset> typesetting) {
    List<Typeset> typeset = texts.stream().map(Typeset::of).map(typesetting).toList();
    List<List<Mention>> found = ner.recognizeAll(typeset.stream().map(Typeset::text).toList());
    Set<String> places = new HashSet<>();
    for (int i = 0; i < found.size(); i++) {
      for (Mention mention : found.get(i)) {
        places.add(i + " " + typeset.get(i).place(mention));
      }
    }
    return places;
  }
}
